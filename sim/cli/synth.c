/* The keys of `mfmasim synth UNIT --json`:
 *
 * - `unit`, `target`, `technology`: what was synthesized, and for which library or device
 * - `area`, `area_per_multiply_add`: in `area_unit`, which is `mm2` or `LUTs`
 * - `delay_ns`, `fmax_mhz`: `null` for `xilinx` and `ecp5`, and for a unit that does not fit
 * - `flip_flops`, `register_stages`: on every target
 * - `throughput`: multiply-adds a second for each `area_unit`; `null` without a delay
 * - `random_area`: of the generator of random bits, in `area_unit`; 0 if the unit needs none
 * - `energy_pj_per_multiply_add`: with `--energy`; each stage has it too
 * - `workload`, `glitches_counted`: with `--energy`; the second is `false`
 * - `cells`, `stages`: for `asic`; a stage has `name`, `area`, `cells`, `flip_flops` and
 *   `delay_ns`
 * - `luts`, `dsps`: for the FPGAs */
#include <math.h>
#include <string.h>

#include "base/console.h"
#include "base/output.h"
#include "cli/synth_core.h"
#include "cli/synth_shared.h"
#include "cli/workload_options.h"
#include "engines/verilator/core_choice.h"
#include "explore/synth/synth.h"

struct request {
    char *target, *liberty, *rtl, *netlist, *stages, *formats;
    int json, energy;
    struct workload_options data;
};

static const char quote_text[] =
    "{unit} on {technology}\n"
    "{?_asic}area           {area:.4g} mm2, {area_per_multiply_add:.4g} for each multiply-add\n"
    "cells          {cells}\n"
    "{:}LUTs           {luts}, {area_per_multiply_add:.0f} for each multiply-add\n{/}"
    "flip-flops     {flip_flops}\n"
    "{?_has_dsps}DSPs           {dsps}\n{/}"
    "{?_timed}critical path  {delay_ns:.3f} ns\n"
    "Fmax           {fmax_mhz:.1f} MHz\n"
    "{:}{?_ice40}Fmax           none: the unit does not fit this device; try a smaller "
    "block\n{/}{/}"
    "{?_asic}throughput     {throughput:.4g} multiply-adds a second for each mm2\n{/}"
    "{?random_area}random bits    {random_area:.4g} {area_unit} more for a generator\n{/}"
    "{?_retimed}retimed        to {register_stages} stage{register_stages|s}; the netlist agrees "
    "with the C model\n{/}"
    "{?workload}energy         {energy_pj_per_multiply_add:.4g} pJ for each multiply-add, on "
    "{_workload}\n"
    "               Glitches are not counted; they can nearly double it. Wires, the clock tree\n"
    "               and leakage are left out{?random_area}, and so is the generator{/}.\n{/}"
    "{?stages}\nstage         area, mm2  share   cells flip-flops delay, ns{?workload} energy, "
    "pJ{/}\n{/}"
    "{#stages}{name:-12} {area:10.6f} {_percent:5.1f}% {cells:7} {flip_flops:10} {delay_ns:9.3f}"
    "{?workload} {energy_pj_per_multiply_add:10.3f}{/}{?_critical}  critical{/}\n{/}";

static const char energy_key[] = "energy_pj_per_multiply_add";

static json_t *shares_json(const struct synthesis *synthesis)
{
    json_t *list = json_array();

    for (int i = 0; i < synthesis->shares; i++) {
        const struct share *share = &synthesis->share[i];

        json_array_append_new(list,
                              json_pack("{ss sf si si sf so sb}", "name", share->name, "area",
                                        share->area, "cells", share->cells, "flip_flops",
                                        share->flip_flops, "delay_ns", share->delay, "_percent",
                                        json_double(100 * share->area / synthesis->cost.area),
                                        "_critical", share->delay == synthesis->cost.delay));
        if (!isnan(share->energy))
            json_object_set_new(json_array_get(list, (size_t)i), energy_key,
                                json_double(share->energy));
    }
    return list;
}

static json_t *quote_json(const struct mfmasim_unit *unit, enum target target,
                          const char *technology, const struct pricing *pricing,
                          const struct synthesis *synthesis)
{
    const struct cost *cost = &synthesis->cost;
    json_t *report =
        json_pack("{ss ss so sf ss sf si so so sb sb}", "unit", unit->name, "target",
                  target_names[target], "technology", json_text(technology), "area", cost->area,
                  "area_unit", target_area_unit(target), "area_per_multiply_add",
                  cost->area / unit->block, "flip_flops", synthesis->flip_flops, "delay_ns",
                  json_double(cost->delay), "fmax_mhz", json_double(1000 / cost->delay), "_timed",
                  !isnan(cost->delay), "_ice40", target == TARGET_ICE40);

    json_object_update_new(report,
                           target == TARGET_ASIC
                               ? json_pack("{si so sb}", "cells", synthesis->cells, "stages",
                                           shares_json(synthesis), "_asic", true)
                               : json_pack("{si si sb}", "luts", synthesis->luts, "dsps",
                                           synthesis->dsps, "_has_dsps", target != TARGET_ICE40));
    json_object_update_new(report,
                           json_pack("{si so sf sb}", "register_stages", cost->stages, "throughput",
                                     json_double(cost->throughput), "random_area",
                                     cost->random_area, "_retimed", pricing->stages));
    if (pricing->workload)
        json_object_update_new(report,
                               json_pack("{so ss ss sb}", energy_key, json_double(cost->energy),
                                         "workload", workload_names[pricing->workload->kind],
                                         "_workload", workload_summaries[pricing->workload->kind],
                                         "glitches_counted", false));
    return report;
}

static bool synthesize(const struct request *request, const struct mfmasim_unit *unit,
                       enum target target, const struct pricing *pricing, struct message *error)
{
    struct flow *flow = flow_open(target, request->liberty, request->rtl, error);
    struct output netlist = {0};
    struct synthesis synthesis = {0};
    bool ok = flow && (!request->netlist || output_open(&netlist, request->netlist, error));

    if (ok) {
        console_progress(-1, "synthesizing %s", unit->name);
        ok = flow_synthesize(flow, unit, pricing, &synthesis, netlist.file, error) &&
             output_commit(&netlist, error);
        console_clear();
    }
    if (ok)
        report_print(quote_json(unit, target, flow_technology(flow), pricing, &synthesis),
                     request->json, quote_text);
    output_discard(&netlist);
    flow_close(flow);
    return ok;
}

/* `data` holds the workload, and the caller frees it even after a failure. */
static bool choose_pricing(struct request *request, struct sweep *data, struct pricing *pricing,
                           struct message *error)
{
    uint64_t stages = 0;

    if (!option_number("stages", request->stages, 1, MAX_STAGES, &stages, error))
        return false;
    pricing->stages = (int)stages;
    if (!request->energy)
        return !workload_options_given(&request->data) ||
               fail(error, "the options that choose data need --energy");
    if (!workload_options_apply(&request->data, WORKLOAD_NORMAL + 1, data, error))
        return false;
    pricing->workload = &data->workload[0];
    pricing->input_round = data->input_round;
    return data->workloads == 1 ||
           fail(error, "--energy takes one workload; sweep compares several");
}

static bool run_shared(const char *name, const struct request *request, enum target target,
                       struct message *error)
{
    if (request->netlist || request->stages || request->energy ||
        workload_options_given(&request->data))
        return fail(error, "a shared unit takes only --target, --liberty, --rtl and --json");
    return synth_shared(name, target, request->liberty, request->rtl, request->json, error);
}

static bool run_core(const char *name, const struct request *request, enum target target,
                     struct message *error)
{
    if (request->netlist || request->stages || request->energy ||
        workload_options_given(&request->data))
        return fail(
            error,
            "%s is a whole core, which takes only --formats, --target, --liberty, --rtl and --json",
            name);
    return synth_core(name, request->formats, target, request->liberty, request->rtl, request->json,
                      error);
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    struct poptOption options[] = {
        VALUE_OPTION("target", &request.target, "T", "asic (default), xilinx, ecp5 or ice40"),
        VALUE_OPTION("liberty", &request.liberty, "F",
                     "the standard cells for asic (default: OSU 0.18 um)"),
        VALUE_OPTION("rtl", &request.rtl, "DIR", "use the RTL that DIR/files.f lists"),
        VALUE_OPTION("formats", &request.formats, "F,...",
                     "of a core: those that get dot units (default: all)"),
        VALUE_OPTION("netlist", &request.netlist, "F", "write the netlist to F, as Verilog"),
        VALUE_OPTION("stages", &request.stages, "N", "retime the netlist to N register stages"),
        FLAG_OPTION("energy", &request.energy, "simulate the netlist, for pJ a multiply-add"),
        VALUE_OPTION("workload", &request.data.names, "W",
                     "for --energy: normal (default), positive, wide or cancel"),
        VALUE_OPTION("k", &request.data.k, "K", "products in a row (default 256, or A's columns)"),
        VALUE_OPTION("seed", &request.data.seed, "S", "of the data (default 1)"),
        WORKLOAD_OPTIONS(request.data),
        FLAG_OPTION("json", &request.json, "report as JSON"),
        POPT_TABLEEND,
    };
    struct mfmasim_unit unit;
    struct sweep data = {.seed = 1};
    struct pricing pricing = {0};
    int target = TARGET_ASIC;

    const char *name = command_parse(call, options, 1, 1)[0];
    bool ok =
        !request.target || choose("target", request.target, target_names, TARGETS, &target, error);

    if (ok && names_a_core(name))
        return run_core(name, &request, (enum target)target, error) ? STATUS_OK : STATUS_ERROR;
    ok = ok && (!request.formats || fail(error, "--formats is for a whole core, such as cdna3"));
    if (ok && names_a_sharing(name))
        return run_shared(name, &request, (enum target)target, error) ? STATUS_OK : STATUS_ERROR;
    ok = ok && unit_parse(name, &unit, error);
    if (ok && request.netlist && strcmp(request.netlist, "-") == 0)
        ok = fail(error, "--netlist needs a file, as the report goes to standard output");
    ok = ok && choose_pricing(&request, &data, &pricing, error) &&
         synthesize(&request, &unit, (enum target)target, &pricing, error);
    sweep_free(&data);
    return ok ? STATUS_OK : STATUS_ERROR;
}

const struct command synth_command = {"synth",
                                      "area, speed and energy, from Yosys, OpenSTA and nextpnr",
                                      "UNIT[+UNIT...]|ARCH [--formats F,...] [--target "
                                      "asic|xilinx|ecp5|ice40] [--stages N] [--energy] "
                                      "[--netlist F] [--json]",
                                      "cdna3.f16,align_bits=20", run};
