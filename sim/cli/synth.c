#include <math.h>
#include <string.h>

#include "base/console.h"
#include "base/output.h"
#include "cli/command.h"
#include "explore/synth/synth.h"

struct request {
    char *target, *liberty, *rtl, *netlist;
    int json;
};

struct quote {
    struct mfmasim_unit unit;
    enum target target;
    const char *technology;
    struct synthesis synthesis;
};

static double megahertz(const struct cost *cost)
{
    return 1000 / cost->delay;
}

static void print_shares(const struct synthesis *synthesis)
{
    printf("\n%-12s %10s %6s %7s %10s %9s\n", "stage", "area, mm2", "share", "cells", "flip-flops",
           "delay, ns");
    for (int i = 0; i < synthesis->shares; i++) {
        const struct share *share = &synthesis->share[i];

        printf("%-12s %10.6f %5.1f%% %7d %10d %9.3f%s\n", share->name, share->area,
               100 * share->area / synthesis->cost.area, share->cells, share->flip_flops,
               share->delay, share->delay == synthesis->cost.delay ? "  critical" : "");
    }
}

static void print_text(const struct quote *quote)
{
    const struct synthesis *synthesis = &quote->synthesis;
    const struct cost *cost = &synthesis->cost;
    const double area_each = cost->area / quote->unit.block;

    printf("%s on %s\n", quote->unit.name, quote->technology);
    if (quote->target == TARGET_ASIC) {
        printf("area           %.4g mm2, %.4g for each multiply-add\n", cost->area, area_each);
        printf("cells          %d\n", synthesis->cells);
    } else {
        printf("LUTs           %d, %.0f for each multiply-add\n", synthesis->luts, area_each);
    }
    printf("flip-flops     %d\n", synthesis->flip_flops);
    if (quote->target == TARGET_XILINX || quote->target == TARGET_ECP5)
        printf("DSPs           %d\n", synthesis->dsps);
    if (!isnan(cost->delay))
        printf("critical path  %.3f ns\nFmax           %.1f MHz\n", cost->delay, megahertz(cost));
    else if (quote->target == TARGET_ICE40)
        puts("Fmax           none: the unit does not fit this device; try a smaller block");
    if (synthesis->shares)
        print_shares(synthesis);
}

static json_t *shares_json(const struct synthesis *synthesis)
{
    json_t *list = json_array();

    for (int i = 0; i < synthesis->shares; i++) {
        const struct share *share = &synthesis->share[i];

        json_array_append_new(list, json_pack("{ss sf si si sf}", "name", share->name, "area",
                                              share->area, "cells", share->cells, "flip_flops",
                                              share->flip_flops, "delay_ns", share->delay));
    }
    return list;
}

static json_t *quote_json(const struct quote *quote)
{
    const struct synthesis *synthesis = &quote->synthesis;
    const struct cost *cost = &synthesis->cost;
    json_t *document =
        json_pack("{ss ss so? sf ss sf si so so}", "unit", quote->unit.name, "target",
                  target_names[quote->target], "technology", json_string(quote->technology), "area",
                  cost->area, "area_unit", target_area_unit(quote->target), "area_per_multiply_add",
                  cost->area / quote->unit.block, "flip_flops", synthesis->flip_flops, "delay_ns",
                  json_finite(cost->delay), "fmax_mhz", json_finite(megahertz(cost)));

    json_object_update_new(
        document,
        quote->target == TARGET_ASIC
            ? json_pack("{si so}", "cells", synthesis->cells, "stages", shares_json(synthesis))
            : json_pack("{si si}", "luts", synthesis->luts, "dsps", synthesis->dsps));
    return document;
}

static bool synthesize(const struct request *request, struct quote *quote, struct message *error)
{
    struct flow *flow = flow_open(quote->target, request->liberty, request->rtl, error);
    struct output netlist = {0};
    bool ok = flow && (!request->netlist || output_open(&netlist, request->netlist, error));

    if (ok) {
        console_catch_interrupts();
        console_progress(-1, "synthesizing %s", quote->unit.name);
        quote->technology = flow_technology(flow);
        ok = flow_synthesize(flow, &quote->unit, &quote->synthesis, netlist.file, error) &&
             !console_interrupted() && output_commit(&netlist, error);
        console_clear();
    }
    if (ok && request->json)
        json_print(quote_json(quote));
    else if (ok)
        print_text(quote);
    output_discard(&netlist);
    flow_close(flow);
    return ok;
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    struct poptOption options[] = {
        VALUE_OPTION("target", &request.target, "T", "asic (default), xilinx, ecp5 or ice40"),
        VALUE_OPTION("liberty", &request.liberty, "F",
                     "the standard cells for asic (default: OSU 0.18 um)"),
        VALUE_OPTION("rtl", &request.rtl, "DIR", "use the RTL that DIR/files.f lists"),
        VALUE_OPTION("netlist", &request.netlist, "F", "write the netlist to F, as Verilog"),
        FLAG_OPTION("json", &request.json, "report as JSON"),
        POPT_TABLEEND,
    };
    struct quote quote = {0};
    int target = TARGET_ASIC;

    command_parse(call, options, 1, 1);

    bool ok = unit_parse(call->arguments.item[0], &quote.unit, error) &&
              (!request.target ||
               choose("target", request.target, target_names, TARGETS, &target, error));

    if (ok && request.netlist && strcmp(request.netlist, "-") == 0)
        ok = fail(error, "--netlist needs a file, as the report goes to standard output");
    quote.target = (enum target)target;
    ok = ok && synthesize(&request, &quote, error);
    return ok ? STATUS_OK : STATUS_ERROR;
}

const struct command synth_command = {
    "synth", "area and speed, from Yosys, OpenSTA and nextpnr",
    "UNIT [--target asic|xilinx|ecp5|ice40] [--liberty F] [--rtl DIR] [--netlist F] [--json]",
    "cdna3.f16,align_bits=20", run};
