#include "explore/sweep/html.h"

#include "base/embedded.h"
#include "explore/sweep/figure.h"
#include "explore/sweep/table.h"

extern const struct embedded_file embedded_style[];

static const char head_text[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>{title}: mfmasim sweep</title>\n<style>\n{style}</style>\n<main>\n<h1>{title}</h1>\n"
    "<p class=\"facts\"><span>Designs <b>{designs}</b></span> "
    "<span>Landmarks <b>{landmarks}</b></span> <span>Workloads <b>{workloads}</b></span> "
    "<span>Synthesis <b>{target}</b></span></p>\n<pre>{command:xml}</pre>\n"
    "<p>An error is a result minus the exact dot product of the unit's own inputs. It "
    "counts in units of 2<sup>&minus;24</sup> times the sum of the terms' magnitudes, for "
    "every design alike. All designs see the same data. Landmarks are the arithmetic of real "
    "GPUs.</p>\n"
    "{#table.search}<p><b>Search.</b> {within_budget} of {points} points are within the budget; "
    "priced: {priced}."
    "{?best} The least {table.minimise} is that of <code>{best}</code>{?stages}, with {stages} "
    "stages{/}.{/}</p>\n{/}"
    "{*table._warnings}<p><b>Inputs changed.</b> {@:xml}.</p>\n{/}"
    "{?left_out}<details class=\"left-out\"{?table.failed} open{/}>"
    "<summary>Points left out: {left_out}</summary>\n<ul>\n"
    "{#table.failed}<li>{cause:xml}</li>\n{/}{#table.illegal}<li>{.:xml}</li>\n{/}</ul></"
    "details>\n{/}";

static const char tables_text[] =
    "<h2>All figures</h2>\n"
    "<p>The total error is against the inputs before their conversion. The error toward zero is "
    "the mean loss of magnitude. {?table.area_unit}Areas are in {area}.{:}With "
    "<code>--synth</code>, "
    "each design gets a cost and the Pareto front is marked.{/}</p>\n"
    "{*table.workloads}<details{?_is_first} open{/}>"
    "<summary><b>{@}</b>: {_summary}; {samples} samples at K = {k}</summary>\n"
    "<div "
    "class=\"scroll\"><table>\n<thead><tr><th>Unit</th>{#table._axes}<td><code>{.}</code></td>{/}"
    "{#table._headings}<td>{title}</td>{/}</tr></thead>\n"
    "{#table.points}{#errors.@}<tr{?pareto} class=\"front\"{/}>"
    "<th>{#_parts}{?@},<wbr>{/}{.}{/}"
    "{?_is_gpu} <i>GPU</i>{:}{?_gpu} <i>as {_gpu}</i>{/}{/}"
    "{?pareto} <i class=\"best\">front</i>{/}</th>"
    "{#_settings}<td>{.}</td>{/}{#_cells}<td>{shown}</td>{/}</tr>\n{/}{/}"
    "</table></div></details>\n{/}</main>\n</html>\n";

static bool write_figure(const struct sweep *sweep, enum figure figure, FILE *page,
                         struct message *error)
{
    static const char *const introductions[] = {
        [FIGURE_COST] =
            "<h2>Error against cost</h2>\n<p>Lower left is better. The grey line is the Pareto "
            "front: no design beats one on it in both error and cost. "
            "A GPU's cost is that of mfmasim's RTL for its arithmetic, not the vendor's.</p>\n",
        [FIGURE_LENGTH] = "<h2>Error against K</h2>\n<p>K is the number of products in a sum. The "
                          "unit of error grows with K too, so a level line is a constant relative "
                          "error. The other plots show the largest K.</p>\n",
        [FIGURE_RMS] = "<h2>RMS error</h2>\n<p>The scale is logarithmic. A design that overflows "
                       "has no mark. Lines with equal errors lie on top of each other.</p>\n",
        [FIGURE_BIAS] = "<h2>Bias</h2>\n<p>The mean of the signed errors, as a share of the RMS "
                        "error: at &minus;100% all results are too low by the same amount. Chance "
                        "alone explains what lies in the grey band.</p>\n"};
    bool ok = true;

    fprintf(page, "%s<div class=\"panels\">\n", introductions[figure]);
    for (size_t i = 0; ok && i < figure_panels(sweep); i++) {
        fputs("<figure>", page);
        ok = figure_draw_panel(sweep, figure, i, page, error);
        fputs("</figure>\n", page);
    }
    fputs("</div>\n", page);
    return ok;
}

bool html_write(const struct sweep *sweep, const char *command, FILE *page, struct message *error)
{
    const struct space *space = &sweep->space;
    json_t *table = table_json(sweep);
    const size_t left_out =
        json_array_size(json_object_get(table, "failed")) + space->illegal.count;
    size_t landmarks = 0;

    for (size_t i = 0; i < space->points; i++)
        landmarks += space->point[i].added;

    json_t *facts =
        json_pack("{so ss ss so so so ss so so ss}", "table", table, "title",
                  sweep->flow ? "Error against silicon cost" : "Error by design", "style",
                  embedded_style->text, "designs", json_count(space->points - landmarks),
                  "landmarks", json_count(landmarks), "workloads", json_count(sweep->workloads),
                  "target", sweep->flow ? target_names[sweep->target] : "none", "command",
                  json_text(command), "left_out", json_count(left_out), "area",
                  sweep->target == TARGET_ASIC ? "mm&sup2;" : "LUTs");

    template_write(page, head_text, facts);

    bool ok = true;

    for (enum figure figure = 0; ok && figure < FIGURES; figure++)
        ok = !figure_applies(sweep, figure) || write_figure(sweep, figure, page, error);
    template_write(page, ok ? tables_text : "", facts);
    json_decref(facts);
    return ok;
}
