#include "cli/sweep_report.h"

#include <string.h>

#include "base/console.h"
#include "base/gnuplot.h"
#include "cli/command.h"
#include "explore/sweep/figure.h"
#include "explore/sweep/html.h"
#include "explore/sweep/table.h"

static const char table_text[] =
    "{*workloads}{@}: {_summary}; {samples} samples at K = {k}\n"
    "  {_unit}{#_headings} {filled}{/}\n"
    "{#points}{?errors.@.pareto}*{:} {/} {_filled}{#errors.@._cells} {filled}{/}"
    "{?landmark}  landmark{/}\n{/}\n{/}"
    "Errors are in units of 2^-24 times the sum of the terms' magnitudes.\n"
    "{?area_unit}Area is in {area_unit}. * marks the Pareto front of rms and {minimise}."
    "{:}With --synth, each unit gets a cost and the Pareto front is marked.{/}\n"
    "{#search}\n{within_budget} of {points} points are within the budget; priced: {priced}.\n"
    "{?best}The least {minimise} is {_cost}{?stages}, with --stages {stages}{/}:\n{best}\n{/}{/}";

static const char csv_text[] =
    "unit,landmark{#_axes},{.}{/},workload,k{#_headings}{?trails}{:},{whole}{/}{/}"
    "{?area_unit},area_unit,pareto{/}{#_headings}{?trails},{whole}{/}{/}\n"
    "{#points}{*errors}{_quote}{unit}{_quote},{landmark}{#_settings},{.}{/},{_kind},{_k}"
    "{#_cells}{?trails}{:},{whole}{/}{/}{?area_unit},{area_unit},{pareto}{/}"
    "{#_cells}{?trails},{whole}{/}{/}\n{/}{/}";

static int standard_outputs(const struct sweep_report *report)
{
    int count = report->as_json;

    for (int i = 0; i < SWEEP_FILES; i++)
        count += report->path[i] && strcmp(report->path[i], "-") == 0;
    return count;
}

bool sweep_report_check(struct sweep_report *report, struct message *error)
{
    if (standard_outputs(report) > 1)
        return fail(error, "only one of --json, --csv, --html and --svg can have standard output");
    for (int i = 0; i < SWEEP_FILES; i++) {
        if (!report->path[i])
            continue;
        for (int other = 0; other < i; other++) {
            if (report->path[other] && strcmp(report->path[other], report->path[i]) == 0)
                return fail(error, "%s is named for two outputs", report->path[i]);
        }
        if (!output_open(&report->output[i], report->path[i], error))
            return false;
        if (report->output[i].draft)
            output_discard(&report->output[i]);
    }
    return (!report->path[SWEEP_HTML] && !report->path[SWEEP_SVG]) || gnuplot_available(error);
}

static bool write_file(enum sweep_file kind, const struct sweep *sweep, const char *command,
                       FILE *file, struct message *error)
{
    if (kind == SWEEP_HTML)
        return html_write(sweep, command, file, error);
    if (kind == SWEEP_SVG)
        return figure_draw_main(sweep, file, error);

    json_t *table = table_json(sweep);

    template_write(file, csv_text, table);
    json_decref(table);
    return true;
}

bool sweep_report_write(struct sweep_report *report, const struct sweep *sweep, const char *command,
                        double seconds, struct message *error)
{
    json_t *table = table_json(sweep), *unused;
    const char *warning;
    double tool_seconds = 0;
    size_t measured = 0;
    bool ok = true;

    console_clear();
    for (size_t i = 0; i < sweep->space.points; i++) {
        tool_seconds += sweep->outcome[i].cost.tool_seconds;
        if (sweep_measured(sweep, (int)i))
            measured++;
        else
            console_say("left out: %s", sweep->outcome[i].cause.text);
    }
    json_object_foreach (json_object_get(table, "_warnings"), warning, unused)
        console_warn("%s", warning);
    json_object_update_new(table,
                           json_pack("{sf sf}", "seconds", seconds, "tool_seconds", tool_seconds));

    /* With nothing measured, the files of an earlier run are worth more than empty ones. */
    for (int i = 0; ok && measured && i < SWEEP_FILES; i++) {
        struct output *output = &report->output[i];

        ok = !report->path[i] ||
             ((output->file || output_open(output, report->path[i], error)) &&
              write_file((enum sweep_file)i, sweep, command, output->file, error) &&
              output_commit(output, error));
    }
    if (sweep->flow)
        console_say("points: %zu in %.1f s; the tools ran for %.1f s, summed over all threads",
                    measured, seconds, tool_seconds);
    else
        console_say("points: %zu in %.1f s", measured, seconds);

    /* Last of all, so that a search's winner is the last line on a terminal too. */
    report_print(table, report->as_json, measured && !standard_outputs(report) ? table_text : "");
    fflush(stdout);
    return ok;
}

void sweep_report_close(struct sweep_report *report)
{
    for (int i = 0; i < SWEEP_FILES; i++)
        output_discard(&report->output[i]);
}
