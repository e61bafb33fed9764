/* What the accumulator study says. The questions are fixed, and every answer is computed. */
#include <math.h>

#include "explore/study/accumulators.h"
#include "explore/sweep/table.h"

#define COMPARISONS "{#comparisons}{?question}\n**{question}**\n\n{/}- {text}\n{/}"

const char accumulators_text[] =
    "### The designs\n\n| design | unit |\n|---|---|\n{#designs}| {design} | `{unit}` |\n{/}"
    "{#errors}\n### Errors\n\n"
    "| design | RMS, normal | RMS, positive | RMS, wide | RMS, long | toward zero, normal | bias, "
    "positive | total RMS, normal |\n"
    "|---|---|---|---|---|---|---|---|\n{#designs}| {design} |{#_errors} {.} |{/}\n{/}" COMPARISONS
    "{/}"
    "{#costs}\n### Costs\n\n"
    "| cost | CDNA3-twin differs from CDNA3 by | a win needs more than |\n|---|---|---|\n"
    "{#noise}| {_title} | {twin:.1%} | {margin:.1%} |\n{/}"
    "\nAll but the delay and the generator are for each multiply-add. In brackets is the ratio to "
    "CDNA3,\n"
    "or \"level\" if the difference is inside the noise.\n\n"
    "| design | area, mm² | delay, ns | energy, pJ | area × delay | random generator, mm² |\n"
    "|---|---|---|---|---|---|\n{#designs}{?_costs}| {design} |{#_costs} {.} |{/}\n{/}{/}"
    "\n**Which design costs least, at equal block length and output format?**\n\n"
    "{#least}- In {_title}, {?level_with}{design} is level with {#level_with}{?@}, {/}{.}{/}: "
    "there is no winner{:}{design} wins{/}.\n{/}" COMPARISONS "{/}";

/* `measure` is an enum data for errors, and an enum objective for costs. */
struct comparison {
    enum entrant x, y;
    int measure;
    const char *question; /* NULL: the same as before */
};

/* clang-format off */
static const struct comparison error_comparisons[] = {
    {CDNA1, CDNA3, DATA_NORMAL, "How do the GPUs' rules compare at equal block length?"},
    {CDNA2, CDNA3, DATA_NORMAL, NULL},
    {HOPPER, CDNA3, DATA_NORMAL, NULL},
    {HOPPER, CDNA3, DATA_POSITIVE, NULL},
    {CDNA2, CDNA2_UNFLUSHED, DATA_NORMAL, "How much of CDNA2's error comes from flushing subnormal inputs?"},
    {CDNA2_UNFLUSHED, CDNA3, DATA_NORMAL, NULL},
    {HOPPER_LONG, HOPPER_NEAREST, DATA_NORMAL, "Does Hopper's truncated result matter when signs are mixed?"},
    {CDNA3, WIDE_UNSTORED, DATA_NORMAL, "What does a wide accumulator gain, before and after it is stored as f32?"},
    {CDNA3, WIDE_UNSTORED, DATA_POSITIVE, NULL},
    {CDNA3, WIDE, DATA_NORMAL, NULL},
    {CDNA3, WIDE, DATA_POSITIVE, NULL},
    {CDNA3, KULISCH, DATA_NORMAL, "What does an exact accumulator gain?"},
    {CDNA3, KULISCH, DATA_LONG, NULL},
    {WIDE, KULISCH, DATA_NORMAL, NULL},
    {WINDOW, CDNA3, DATA_NORMAL, "Is a fixed window of 32 bits enough?"},
    {WINDOW, CDNA3, DATA_LONG, NULL},
    {NARROW, PROMOTED, DATA_NORMAL, "What rescues a narrow accumulator: promotion, or stochastic rounding?"},
    {NARROW, PROMOTED, DATA_LONG, NULL},
    {NARROW, STOCHASTIC, DATA_NORMAL, NULL},
    {NARROW, STOCHASTIC, DATA_LONG, NULL},
    {STOCHASTIC, PROMOTED, DATA_LONG, NULL},
    {CDNA3, CDNA3_LONG, DATA_NORMAL, "What does a longer block gain?"},
};

static const struct comparison cost_comparisons[] = {
    {CDNA3_LONG, CDNA3, OBJECTIVE_AREA, "Is a longer block a better design?"},
    {CDNA3_LONG, CDNA3, OBJECTIVE_DELAY, NULL},
    {CDNA3_LONG, CDNA3, OBJECTIVE_AREA_DELAY, NULL},
    {HOPPER, CDNA3, OBJECTIVE_AREA, "Is Hopper's rule smaller than CDNA3's, at equal block length?"},
    {HOPPER_LONG, CDNA3_LONG, OBJECTIVE_AREA, NULL},
};
/* clang-format on */

static const char *const data_titles[DATA_SETS] = {"normal data", "positive data", "wide data",
                                                   "long sums"};
static const char *const cost_titles[OBJECTIVES] = {"area", "delay", "energy", "area × delay"};

static const char *title_of(const struct sweep *sweep, enum entrant design)
{
    return sweep->space.point[design].title;
}

/* The share by which the larger exceeds the smaller. */
static double excess(double x, double y)
{
    return fmax(x, y) / fmin(x, y) - 1;
}

static double twin_noise(const struct sweep *sweep, enum objective cost)
{
    return excess(sweep_cost(sweep, TWIN, cost), sweep_cost(sweep, CDNA3, cost));
}

/* The tools may have moved one cost up and the other down. One twin can be lucky, so it may raise
 * the usual noise but not lower it. */
static double cost_margin(const struct sweep *sweep, enum objective cost)
{
    return 2 * fmax(objective_noise[cost], twin_noise(sweep, cost));
}

/* Three standard errors of a ratio of two RMS errors. The samples share their factors, and so tell
 * less than their number suggests; hence the floor. */
static double error_margin(const struct workload *workload)
{
    return fmax(0.05, 3 / sqrt((double)(workload->m * workload->n)));
}

static json_t *comparison_json(const struct sweep *sweep, const struct comparison *it, bool of_cost)
{
    const enum objective cost = (enum objective)it->measure;
    const double x =
        of_cost ? sweep_cost(sweep, it->x, cost) : sweep->outcome[it->x].accuracy[it->measure].rms;
    const double y =
        of_cost ? sweep_cost(sweep, it->y, cost) : sweep->outcome[it->y].accuracy[it->measure].rms;
    const bool level = excess(x, y) <= (of_cost ? cost_margin(sweep, cost)
                                                : error_margin(&sweep->workload[it->measure]));
    const char *larger = title_of(sweep, x < y ? it->y : it->x),
               *smaller = title_of(sweep, x < y ? it->x : it->y);
    const char *subject = (of_cost ? cost_titles : data_titles)[it->measure];
    const char *measure = of_cost ? subject : "RMS error";
    const struct phrase where = of_cost ? phrase_of("%s", "") : phrase_of(" on %s", subject);
    const double ratio = 1 + excess(x, y);
    json_t *text =
        level ? json_sprintf("%s and %s are level in %s%s.", title_of(sweep, it->x),
                             title_of(sweep, it->y), measure, where.text)
              : json_sprintf("%s has %.*f times the %s of %s%s.", larger,
                             ratio < 2 ? 2 : ratio < 10, ratio, measure, smaller, where.text);

    return json_pack("{ss? ss ss ss so sb so}", "question", it->question, "design",
                     title_of(sweep, it->x), "against", title_of(sweep, it->y), "in", subject,
                     "ratio", json_double(x / y), "level", level, "text", text);
}

static json_t *comparisons_json(const struct sweep *sweep, const struct comparison *list,
                                size_t count, bool of_cost)
{
    json_t *comparisons = json_array();

    for (size_t i = 0; i < count; i++)
        json_array_append_new(comparisons, comparison_json(sweep, &list[i], of_cost));
    return comparisons;
}

static json_t *cost_cells(const struct sweep *sweep, enum entrant design)
{
    const double generator = sweep->outcome[design].cost.random_area;
    json_t *cells = json_array();

    for (enum objective cost = 0; cost < OBJECTIVES; cost++) {
        const double own = sweep_cost(sweep, design, cost), base = sweep_cost(sweep, CDNA3, cost);
        const struct phrase ratio = excess(own, base) <= cost_margin(sweep, cost)
                                        ? phrase_of(" (level)")
                                        : phrase_of(" (%.2f)", own / base);

        json_array_append_new(cells, json_sprintf("%s%s", figure_text(own, 3).text,
                                                  design == CDNA3 ? "" : ratio.text));
    }
    json_array_append_new(cells,
                          json_string(generator > 0 ? figure_text(generator, 3).text : "none"));
    return cells;
}

static json_t *design_json(const struct sweep *sweep, enum entrant design)
{
    const struct errors *on = sweep->outcome[design].accuracy;
    const double errors[] = {on[DATA_NORMAL].rms,         on[DATA_POSITIVE].rms,
                             on[DATA_WIDE].rms,           on[DATA_LONG].rms,
                             on[DATA_NORMAL].toward_zero, on[DATA_POSITIVE].bias,
                             on[DATA_NORMAL].total_rms};
    json_t *cells = json_array();

    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        json_array_append_new(cells, json_string(figure_text(errors[i], 3).text));
    return json_pack("{ss ss so so*}", "design", title_of(sweep, design), "unit",
                     sweep->space.point[design].unit.name, "_errors", cells, "_costs",
                     sweep->outcome[design].priced ? cost_cells(sweep, design) : NULL);
}

static json_t *least_json(const struct sweep *sweep, enum objective cost)
{
    json_t *level = json_array();
    enum entrant best = 0;

    for (enum entrant design = 0; design < CONTROLS; design++) {
        if (sweep_cost(sweep, design, cost) < sweep_cost(sweep, best, cost))
            best = design;
    }
    for (enum entrant design = 0; design < CONTROLS; design++) {
        if (design != best && excess(sweep_cost(sweep, design, cost),
                                     sweep_cost(sweep, best, cost)) <= cost_margin(sweep, cost))
            json_array_append_new(level, json_string(title_of(sweep, design)));
    }
    return json_pack("{ss ss ss so}", "cost", objective_names[cost], "_title", cost_titles[cost],
                     "design", title_of(sweep, best), "level_with", level);
}

static json_t *costs_json(const struct sweep *sweep)
{
    json_t *noise = json_array(), *least = json_array();

    for (enum objective cost = 0; cost < OBJECTIVES; cost++) {
        json_array_append_new(noise, json_pack("{ss ss so so}", "cost", objective_names[cost],
                                               "_title", cost_titles[cost], "twin",
                                               json_double(twin_noise(sweep, cost)), "margin",
                                               json_double(cost_margin(sweep, cost))));
        json_array_append_new(least, least_json(sweep, cost));
    }
    return json_pack("{so so so}", "noise", noise, "least", least, "comparisons",
                     comparisons_json(sweep, cost_comparisons,
                                      sizeof cost_comparisons / sizeof *cost_comparisons, true));
}

json_t *accumulators_json(const struct sweep *sweep)
{
    json_t *designs = json_array();

    for (enum entrant design = 0; design < DESIGNS; design++)
        json_array_append_new(designs, design_json(sweep, design));
    return json_pack("{ss so s{so} so* so}", "study", "accumulators", "designs", designs, "errors",
                     "comparisons",
                     comparisons_json(sweep, error_comparisons,
                                      sizeof error_comparisons / sizeof *error_comparisons, false),
                     "costs", sweep->outcome[CDNA3].priced ? costs_json(sweep) : NULL, "sweep",
                     table_json(sweep));
}
