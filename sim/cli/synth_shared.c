#include "cli/synth_shared.h"

#include <math.h>
#include <stdlib.h>

#include "base/console.h"
#include "base/memory.h"
#include "cli/command.h"

static const char report_text[] =
    "{unit} on {technology}\n"
    "{area_unit:10}{?_timed}        ns{/}\n"
    "{#separate}{area:10.4g}{?_timed}{delay_ns:10.3f}{/}  {unit}\n{/}"
    "{separate_area:10.4g}{?_timed}          {/}  their sum\n"
    "{area:10.4g}{?_timed}{delay_ns:10.3f}{/}  one shared unit, {area_ratio:.2f} of the sum\n";

static json_t *report_of(const struct flow *flow, enum target target, const char *name,
                         const struct sharing *sharing, struct message *error)
{
    struct cost shared, each;

    console_progress(-1, "synthesizing the shared unit");
    if (!sharing_cost(flow, sharing, &shared, error))
        return NULL;

    json_t *separate = json_array();
    double sum = 0;

    for (const struct mfmasim_unit *unit = sharing->member; unit < sharing->member + sharing->count;
         unit++) {
        console_progress(-1, "synthesizing %s", unit->name);
        if (!flow_cost(flow, unit, &(struct pricing){0}, &each, error)) {
            json_decref(separate);
            return NULL;
        }
        sum += each.area;
        json_array_append_new(separate, json_pack("{ss sf so}", "unit", unit->name, "area",
                                                  each.area, "delay_ns", json_double(each.delay)));
    }
    return json_pack("{so ss so sf ss so so sf so sb}", "unit", json_text(name), "target",
                     target_names[target], "technology", json_text(flow_technology(flow)), "area",
                     shared.area, "area_unit", target_area_unit(target), "delay_ns",
                     json_double(target == TARGET_ASIC ? shared.delay : NAN), "separate", separate,
                     "separate_area", sum, "area_ratio", json_double(shared.area / sum), "_timed",
                     target == TARGET_ASIC);
}

bool synth_shared(const char *name, enum target target, const char *liberty, const char *rtl_folder,
                  bool json, struct message *error)
{
    struct sharing *sharing = allocate(1, sizeof *sharing);
    struct flow *flow =
        sharing_parse(name, sharing, error) ? flow_open(target, liberty, rtl_folder, error) : NULL;
    json_t *report = flow ? report_of(flow, target, name, sharing, error) : NULL;
    const bool ok = report;

    console_clear();
    if (ok)
        report_print(report, json, report_text);
    flow_close(flow);
    free(sharing);
    return ok;
}
