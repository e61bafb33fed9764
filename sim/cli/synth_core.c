#include "cli/synth_core.h"

#include "base/report.h"
#include "explore/synth/core.h"

#define COLUMNS                                                                                    \
    "{?_asic} {area:10.3f} {cells:9} {flip_flops:10} {memory_bits:14}{:} {luts:10} "               \
    "{flip_flops:10} {dsps:6} {block_rams:10}{/}"

static const char core_text[] =
    "the {arch} core on {technology}\n\n"
    "part          {?_asic}  area, mm2     cells flip-flops bits of memory{:}       LUTs "
    "flip-flops   DSPs block RAMs{/}\n"
    "{#parts}{name:-14}" COLUMNS "{?dot_units}  {dot_units} dot units for{#formats} {.}{/}{/}\n{/}"
    "in all        " COLUMNS "\n\n"
    "{?_asic}The area leaves out the memories. {/}{?_xilinx}A block RAM is 18 kbit. {/}"
    "Yosys took {cpu_seconds:.0f} s of CPU time. Nothing was placed or routed.\n";

bool synth_core(const char *name, const char *formats, enum target target, const char *liberty,
                const char *rtl_folder, bool as_json, struct message *error)
{
    struct core_choice core;
    struct flow *flow = core_choose(&core, name, formats, error)
                            ? flow_open(target, liberty, rtl_folder, error)
                            : NULL;
    json_t *costs = flow ? core_synthesize(flow, &core, rtl_folder, error) : NULL;
    const bool ok = costs;

    if (ok) {
        json_t *report = json_pack(
            "{ss so ss so ss sb sb}", "arch", core.isa.arch->name, "formats",
            core_format_names(&core, core.rtl_formats), "target", target_names[target],
            "technology", json_text(flow_technology(flow)), "area_unit", target_area_unit(target),
            "_asic", target == TARGET_ASIC, "_xilinx", target == TARGET_XILINX);

        json_object_update_new(report, costs);
        report_print(report, as_json, core_text);
    }
    flow_close(flow);
    return ok;
}
