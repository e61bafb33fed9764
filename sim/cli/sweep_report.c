#include "cli/sweep_report.h"

#include <string.h>

#include "base/console.h"
#include "base/gnuplot.h"
#include "cli/command.h"
#include "explore/sweep/figure.h"
#include "explore/sweep/html.h"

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

static json_t *point_json(const struct sweep *sweep, size_t index)
{
    const struct point *point = &sweep->space.point[index];
    json_t *errors = json_object();
    json_t *object = json_pack("{ss sb}", "unit", point->unit.name, "landmark", point->added);

    for (int column = COLUMN_AREA; column < table_columns(sweep); column++)
        json_object_set_new(object, column_names[column],
                            json_double(table_value(sweep, index, 0, column)));
    for (size_t i = 0; i < sweep->workloads; i++) {
        json_t *row = json_object();

        for (int column = 0; column < COLUMN_AREA; column++)
            json_object_set_new(row, column_names[column],
                                json_double(table_value(sweep, index, i, column)));
        if (sweep->flow)
            json_object_set_new(row, "pareto", json_boolean(sweep->outcome[index].on_front[i]));
        json_object_set_new(errors, workload_names[sweep->workload[i].kind], row);
    }
    json_object_set_new(object, "errors", errors);
    return object;
}

static json_t *sweep_json(const struct sweep *sweep, double seconds, double tool_seconds)
{
    const struct space *space = &sweep->space;
    json_t *workloads = json_object(), *points = json_array();
    json_t *illegal = json_array(), *failed = json_array();

    for (const struct workload *w = sweep->workload; w < sweep->workload + sweep->workloads; w++)
        json_object_set_new(workloads, workload_names[w->kind],
                            json_pack("{si si}", "k", (int)w->k, "samples", (int)(w->m * w->n)));
    for (size_t i = 0; i < space->illegal.count; i++)
        json_array_append_new(illegal, json_string(space->illegal.item[i]));
    for (size_t i = 0; i < space->points; i++) {
        if (sweep_measured(sweep, (int)i))
            json_array_append_new(points, point_json(sweep, i));
        else
            json_array_append_new(failed,
                                  json_pack("{ss so?}", "unit", space->point[i].unit.name, "cause",
                                            json_string(sweep->outcome[i].cause.text)));
    }
    return json_pack("{sI so ss? so so so sf sf}", "seed", (json_int_t)sweep->seed, "workloads",
                     workloads, "area_unit", sweep->flow ? target_area_unit(sweep->target) : NULL,
                     "points", points, "illegal", illegal, "failed", failed, "seconds", seconds,
                     "tool_seconds", tool_seconds);
}

static bool write_file(enum sweep_file kind, const struct sweep *sweep, const char *command,
                       FILE *file, struct message *error)
{
    if (kind == SWEEP_HTML)
        return html_write(sweep, command, file, error);
    if (kind == SWEEP_SVG)
        return figure_draw_main(sweep, file, error);
    table_write_csv(sweep, file);
    return true;
}

bool sweep_report_write(struct sweep_report *report, const struct sweep *sweep, const char *command,
                        double seconds, struct message *error)
{
    double tool_seconds = 0;
    size_t measured = 0;

    console_clear();
    for (size_t i = 0; i < sweep->space.points; i++) {
        tool_seconds += sweep->outcome[i].cost.tool_seconds;
        if (sweep_measured(sweep, (int)i))
            measured++;
        else
            console_say("left out: %s", sweep->outcome[i].cause.text);
    }
    if (report->as_json)
        report_print(sweep_json(sweep, seconds, tool_seconds), true, NULL);
    else if (measured && !standard_outputs(report))
        table_print(sweep, stdout);
    fflush(stdout);

    /* With nothing measured, the files of an earlier run are worth more than empty ones. */
    for (int i = 0; measured && i < SWEEP_FILES; i++) {
        struct output *output = &report->output[i];

        if (report->path[i] &&
            !((output->file || output_open(output, report->path[i], error)) &&
              write_file((enum sweep_file)i, sweep, command, output->file, error) &&
              output_commit(output, error)))
            return false;
    }
    if (sweep->flow)
        console_say("points: %zu in %.1f s; the tools ran for %.1f s, summed over all threads",
                    measured, seconds, tool_seconds);
    else
        console_say("points: %zu in %.1f s", measured, seconds);
    return true;
}

void sweep_report_close(struct sweep_report *report)
{
    for (int i = 0; i < SWEEP_FILES; i++)
        output_discard(&report->output[i]);
}
