#include "explore/sweep/html.h"

#include <string.h>

#include "base/embedded.h"
#include "base/xml.h"
#include "explore/sweep/figure.h"

extern const struct embedded_file embedded_style[];

static void write_head(const struct sweep *sweep, const char *command, FILE *page)
{
    const struct space *space = &sweep->space;
    const char *title = sweep->flow ? "Error against silicon cost" : "Error by design";
    size_t landmarks = 0;

    for (size_t i = 0; i < space->points; i++)
        landmarks += space->point[i].added;
    fprintf(page,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>%s: mfmasim sweep</title>\n<style>\n%.*s</style>\n<main>\n<h1>%s</h1>\n"
            "<p class=\"facts\"><span>Designs <b>%zu</b></span> <span>Landmarks <b>%zu</b></span> "
            "<span>Workloads <b>%zu</b></span> <span>Synthesis <b>%s</b></span></p>\n<pre>",
            title, (int)embedded_style->size, embedded_style->text, title,
            space->points - landmarks, landmarks, sweep->workloads,
            sweep->flow ? target_names[sweep->target] : "none");
    xml_write_text(page, command);
    fputs(
        "</pre>\n<p>An error is a result minus the exact dot product of the unit's own inputs. It "
        "counts in units of 2<sup>&minus;24</sup> times the sum of the terms' magnitudes, for "
        "every design alike. All designs see the same data. Landmarks are the arithmetic of real "
        "GPUs.</p>\n",
        page);
}

static void write_left_out(const struct sweep *sweep, FILE *page)
{
    const struct space *space = &sweep->space;
    struct strings causes = {0};

    for (size_t i = 0; i < space->points; i++) {
        if (!sweep_measured(sweep, (int)i))
            strings_add(&causes, "%s", sweep->outcome[i].cause.text);
    }

    const bool failed = causes.count > 0;

    for (size_t i = 0; i < space->illegal.count; i++)
        strings_add(&causes, "%s", space->illegal.item[i]);
    if (!causes.count)
        return;
    fprintf(page, "<details class=\"left-out\"%s><summary>Points left out: %zu</summary>\n<ul>\n",
            failed ? " open" : "", causes.count);
    for (size_t i = 0; i < causes.count; i++) {
        fputs("<li>", page);
        xml_write_text(page, causes.item[i]);
        fputs("</li>\n", page);
    }
    fputs("</ul></details>\n", page);
    strings_free(&causes);
}

static bool write_figure(const struct sweep *sweep, enum figure figure, FILE *page,
                         struct message *error)
{
    static const char *const introductions[] = {
        [FIGURE_COST] =
            "<h2>Error against area</h2>\n<p>Lower left is better. The grey line is the Pareto "
            "front: no design beats one on it in both error and area. Numbers refer to the tables. "
            "A GPU's area is that of mfmasim's RTL for its arithmetic, not the vendor's.</p>\n",
        [FIGURE_RMS] = "<h2>RMS error</h2>\n<p>The scale is logarithmic. A design that overflows "
                       "has no mark.</p>\n",
        [FIGURE_BIAS] = "<h2>Bias</h2>\n<p>The mean of the signed errors, as a share of the RMS "
                        "error: at &minus;100% all results are too low by the same amount. Chance "
                        "alone explains what lies in the grey band.</p>\n"};
    bool ok = true;

    fprintf(page, "%s<div class=\"panels\">\n", introductions[figure]);
    for (size_t i = 0; ok && i < sweep->workloads; i++) {
        fputs("<figure>", page);
        ok = figure_draw_panel(sweep, figure, i, page, error);
        fputs("</figure>\n", page);
    }
    fputs("</div>\n", page);
    return ok;
}

static void write_row(const struct sweep *sweep, size_t index, size_t workload, FILE *page)
{
    const struct point *point = &sweep->space.point[index];
    const bool best = sweep->outcome[index].on_front[workload];

    fprintf(page, "<tr%s><td>%zu</td><th>", best ? " class=\"front\"" : "", index + 1);
    for (const char *letter = point->unit.name; *letter; letter++)
        fprintf(page, "%c%s", *letter, *letter == ',' ? "<wbr>" : "");
    if (point->gpu && strcmp(point->gpu->name, point->unit.name) != 0)
        fprintf(page, " <i>as %s</i>", point->gpu->name);
    else if (point->gpu)
        fputs(" <i>GPU</i>", page);
    fputs(best ? " <i class=\"best\">front</i></th>" : "</th>", page);
    for (int column = 0; column < table_columns(sweep); column++)
        fprintf(page, "<td>%s</td>", table_text(sweep, index, workload, column).text);
    fputs("</tr>\n", page);
}

static void write_table(const struct sweep *sweep, size_t index, FILE *page)
{
    const struct workload *workload = &sweep->workload[index];
    const char *area = sweep->target == TARGET_ASIC ? "mm&sup2;" : "LUTs";

    fprintf(page,
            "<details%s><summary><b>%s</b>: %s; %zu samples at K = %zu</summary>\n"
            "<div class=\"scroll\"><table>\n<thead><tr><td>No.</td><th>Unit</th><td>RMS error</td>"
            "<td>Worst error</td><td>Bias</td><td>Correctly rounded</td>",
            index == 0 ? " open" : "", workload_names[workload->kind],
            workload_summaries[workload->kind], workload->m * workload->n, workload->k);
    if (sweep->flow)
        fprintf(page, "<td>Area, %s</td><td>Delay, ns</td><td>%s per multiply-add</td>", area,
                area);
    fputs("</tr></thead>\n", page);
    for (size_t i = 0; i < sweep->space.points; i++) {
        if (sweep_measured(sweep, (int)i))
            write_row(sweep, i, index, page);
    }
    fputs("</table></div></details>\n", page);
}

bool html_write(const struct sweep *sweep, const char *command, FILE *page, struct message *error)
{
    write_head(sweep, command, page);
    write_left_out(sweep, page);
    if ((sweep->flow && !write_figure(sweep, FIGURE_COST, page, error)) ||
        ((!sweep->flow || sweep->space.axes) && !write_figure(sweep, FIGURE_RMS, page, error)) ||
        !write_figure(sweep, FIGURE_BIAS, page, error))
        return false;
    fputs("<h2>All figures</h2>\n", page);
    if (!sweep->flow)
        fputs("<p>With <code>--synth</code>, each design gets a cost and the Pareto front is "
              "marked.</p>\n",
              page);
    for (size_t i = 0; i < sweep->workloads; i++)
        write_table(sweep, i, page);
    fputs("</main>\n</html>\n", page);
    return true;
}
