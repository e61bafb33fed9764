#include "explore/sweep/table.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/report.h"
#include "explore/sweep/search.h"

enum column {
    COLUMN_RMS,
    COLUMN_TOTAL_RMS,
    COLUMN_WORST,
    COLUMN_BIAS,
    COLUMN_TOWARD_ZERO,
    COLUMN_CORRECT,
    COLUMN_AREA, /* this one and those after it need synthesis */
    COLUMN_DELAY,
    COLUMN_AREA_PER_MAC,
    COLUMN_AREA_DELAY,
    COLUMN_ENERGY,
    COLUMN_THROUGHPUT,
    COLUMN_RANDOM_AREA,
    COLUMNS
};

static const struct {
    const char *name, *title; /* the title is HTML */
    int digits;
    bool trails; /* in the CSV, whose earlier columns keep their places */
} columns[COLUMNS] = {
    {"rms", "RMS error", 3, false},
    {"total_rms", "Total RMS error", 3, true},
    {"worst", "Worst error", 3, false},
    {"bias", "Bias", 3, false},
    {"toward_zero", "Toward zero", 3, true},
    {"correct", "Correctly rounded", 3, false},
    {"area", "Area", 4, false},
    {"delay_ns", "Delay, ns", 3, false},
    {"area_per_multiply_add", "Area per multiply-add", 4, false},
    {"area_delay", "Area &times; delay", 3, true},
    {"energy_pj_per_multiply_add", "pJ per multiply-add", 3, true},
    {"throughput_per_area", "Multiply-adds a second per area", 3, true},
    {"random_area", "Area of the random generator", 3, true},
};

static bool has_column(const struct sweep *sweep, int column)
{
    bool stochastic = false, retimed = false;

    for (size_t i = 0; column > COLUMN_ENERGY && i < sweep->space.points; i++) {
        stochastic |= unit_is_stochastic(&sweep->space.point[i].unit);
        retimed |= sweep->space.point[i].stages != 0;
    }
    switch (column) {
    case COLUMN_AREA_DELAY:
        return sweep->objective == OBJECTIVE_AREA_DELAY;
    case COLUMN_ENERGY:
        return sweep->energy;
    case COLUMN_THROUGHPUT:
        return retimed;
    case COLUMN_RANDOM_AREA:
        return sweep->flow && stochastic;
    default:
        return sweep->flow || column < COLUMN_AREA;
    }
}

struct phrase figure_text(double value, int digits)
{
    if (value == 0 || (fabs(value) >= 99.95 && fabs(value) < 1e7))
        return phrase_of("%.0f", value == 0 ? 0 : value);
    return isnan(value) ? phrase_of("-") : phrase_of("%#.*g", digits, value);
}

static struct phrase rounded(double value, int column)
{
    if (column == COLUMN_CORRECT) /* rounded down, so that 100% means all */
        return phrase_of("%.1f%%", floor(1000 * value) / 10);
    return figure_text(value, columns[column].digits);
}

/* A figure or a heading: for people, the same filled to its column, and for CSV. */
static json_t *cell_json(int column, const char *shown, const char *whole)
{
    return json_pack("{ss so ss ss sb}", "shown", shown, "filled",
                     json_sprintf("%*s", max_int(9, (int)strlen(columns[column].name)), shown),
                     "whole", whole, "title", columns[column].title, "trails",
                     columns[column].trails);
}

static json_t *conversions_json(const mfmasim_changes changes[3])
{
    return json_pack("{so so so}", "a", json_conversion(&changes[0]), "b",
                     json_conversion(&changes[1]), "c", json_conversion(&changes[2]));
}

/* Each warning is a key, so units of the same formats share it. Generated data is always rounded,
 * which is no news. */
static void add_warnings(json_t *warnings, const struct mfmasim_unit *unit,
                         const struct workload *workload, const mfmasim_changes changes[3])
{
    const struct format *const formats[] = {&unit->a, &unit->b, &unit->out};
    const size_t counts[] = {workload->m * workload->k, workload->n * workload->k,
                             workload->m * workload->n};

    for (int i = 0; i < 3; i++) {
        struct message warning = {""};

        if (!changes[i].overflowed && !changes[i].vanished &&
            !(changes[i].rounded && workload->kind == WORKLOAD_TENSORS))
            continue;
        append_text(warning.text, sizeof warning.text,
                    "%s: %c as %s: of %zu elements, %" PRIu64 " rounded, %" PRIu64
                    " overflowed and %" PRIu64 " vanished",
                    workload_names[workload->kind], 'A' + i, formats[i]->name, counts[i],
                    changes[i].rounded, changes[i].overflowed, changes[i].vanished);
        json_object_set_new(warnings, warning.text, json_true());
    }
}

static json_t *warnings_json(const struct sweep *sweep)
{
    json_t *warnings = json_object();

    for (size_t w = 0; w < sweep->workloads; w++) {
        for (size_t i = 0; i < sweep->space.points; i++)
            add_warnings(warnings, &sweep->space.point[i].unit, &sweep->workload[w],
                         sweep->outcome[i].accuracy[w].changes);
    }
    return warnings;
}

/* The errors of one workload. The cost, which is the same for all, goes into `point`. */
static json_t *errors_json(const struct sweep *sweep, const bool shown[COLUMNS], size_t index,
                           size_t workload, json_t *point)
{
    const struct outcome *outcome = &sweep->outcome[index];
    const struct errors *errors = &outcome->accuracy[workload];
    const struct cost *cost = &outcome->cost;
    const double values[COLUMNS] = {errors->rms,
                                    errors->total_rms,
                                    errors->worst,
                                    errors->bias,
                                    errors->toward_zero,
                                    errors->correct,
                                    cost->area,
                                    cost->delay,
                                    sweep_cost(sweep, index, OBJECTIVE_AREA),
                                    sweep_cost(sweep, index, OBJECTIVE_AREA_DELAY),
                                    cost->energy,
                                    cost->throughput,
                                    cost->random_area};
    json_t *figures = json_object(), *cells = json_array();

    for (int column = 0; column < COLUMNS; column++) {
        const double value = column < COLUMN_AREA || outcome->priced ? values[column] : NAN;

        if (!shown[column])
            continue;
        json_object_set_new(column < COLUMN_AREA ? figures : point, columns[column].name,
                            json_double(value));
        json_array_append_new(cells, cell_json(column, rounded(value, column).text,
                                               isnan(value) ? "" : double_text(value).text));
    }
    if (sweep->flow)
        json_object_set_new(figures, "pareto", json_boolean(outcome->on_front[workload]));
    json_object_update_new(figures, json_pack("{so so ss}", "_cells", cells, "_k",
                                              json_count(sweep->workload[workload].k), "_kind",
                                              workload_names[sweep->workload[workload].kind]));
    return figures;
}

static struct message row_name(const struct point *point)
{
    struct message name = {""};

    append_text(name.text, sizeof name.text, "%s", point->unit.name);
    if (point->stages)
        append_text(name.text, sizeof name.text, " --stages %d", point->stages);
    return name;
}

/* Names and values come from the tables' words and from numbers: they hold no quote. */
static json_t *point_json(const struct sweep *sweep, const bool shown[COLUMNS], size_t index,
                          int name_width)
{
    const struct space *space = &sweep->space;
    const struct point *point = &space->point[index];
    const char *name = point->unit.name, *gpu = point->gpu ? point->gpu->name : NULL;
    json_t *errors = json_object(), *settings = json_array(), *parts = json_array();
    json_t *conversions = json_object();
    json_t *object =
        json_pack("{ss sb so ss so so ss? sb}", "unit", name, "landmark", point->added, "_filled",
                  json_sprintf("%-*s", name_width, row_name(point).text), "_quote",
                  strchr(name, ',') ? "\"" : "", "_parts", parts, "_settings", settings, "_gpu",
                  gpu, "_is_gpu", gpu && strcmp(gpu, name) == 0);

    if (point->stages)
        json_object_set_new(object, "stages", json_integer(point->stages));
    for (const char *part = name; *part; part += *part == ',') {
        json_array_append_new(parts, json_stringn(part, strcspn(part, ",")));
        part += strcspn(part, ",");
    }
    for (const struct axis *axis = space->axis; axis < space->axis + space->axes; axis++)
        json_array_append_new(settings, json_string(axis_value(axis, point).text));
    for (size_t i = 0; i < sweep->workloads; i++) {
        const struct phrase workload = sweep_workload_name(sweep, i);

        json_object_set_new(errors, workload.text, errors_json(sweep, shown, index, i, object));
        json_object_set_new(conversions, workload.text,
                            conversions_json(sweep->outcome[index].accuracy[i].changes));
    }
    json_object_set_new(object, "errors", errors);
    json_object_set_new(object, "conversions", conversions);
    return object;
}

static json_t *search_json(const struct sweep *sweep)
{
    const int winner = search_winner(sweep);
    size_t points = 0, admitted = 0, priced = 0;

    for (size_t i = 0; i < sweep->space.points; i++) {
        points += !sweep->space.point[i].added;
        admitted += search_admits(sweep, i);
        priced += sweep->outcome[i].priced;
    }

    const struct point *best = winner == NO_POINT ? NULL : &sweep->space.point[winner];
    const double cost = best ? sweep_cost(sweep, (size_t)winner, sweep->objective) : NAN;

    return json_pack("{so so so so ss? so so ss}", "max_rms", json_double(sweep->max_rms), "points",
                     json_count(points), "within_budget", json_count(admitted), "priced",
                     json_count(priced), "best", best ? best->unit.name : NULL, "stages",
                     best && best->stages ? json_integer(best->stages) : json_null(), "cost",
                     json_double(cost), "_cost", figure_text(cost, 4).text);
}

json_t *table_json(const struct sweep *sweep)
{
    const struct space *space = &sweep->space;
    json_t *workloads = json_object(), *points = json_array(), *illegal = json_array();
    json_t *failed = json_array(), *axes = json_array(), *headings = json_array();
    int name_width = 0;
    bool shown[COLUMNS];

    for (const struct workload *w = sweep->workload; w < sweep->workload + sweep->workloads; w++)
        json_object_set_new(
            workloads, sweep_workload_name(sweep, (size_t)(w - sweep->workload)).text,
            json_pack("{si si ss sb}", "k", (int)w->k, "samples", (int)(w->m * w->n), "_summary",
                      workload_summaries[w->kind], "_is_first", w == sweep->workload));
    for (int column = 0; column < COLUMNS; column++) {
        shown[column] = has_column(sweep, column);
        if (shown[column])
            json_array_append_new(headings,
                                  cell_json(column, columns[column].name, columns[column].name));
    }
    for (size_t i = 0; i < space->axes; i++)
        json_array_append_new(axes, json_string(space->axis[i].name));
    for (size_t i = 0; i < space->illegal.count; i++)
        json_array_append_new(illegal, json_string(space->illegal.item[i]));
    for (size_t i = 0; i < space->points; i++)
        name_width = max_int(name_width, (int)strlen(row_name(&space->point[i]).text));
    for (size_t i = 0; i < space->points; i++) {
        if (sweep_measured(sweep, (int)i))
            json_array_append_new(points, point_json(sweep, shown, i, name_width));
        else
            json_array_append_new(failed,
                                  json_pack("{ss so}", "unit", space->point[i].unit.name, "cause",
                                            json_text(sweep->outcome[i].cause.text)));
    }
    return json_pack("{ss* so* so so ss? so so so so so so so}", "minimise",
                     sweep->flow ? objective_names[sweep->objective] : NULL, "search",
                     sweep->searches ? search_json(sweep) : NULL, "seed", json_count(sweep->seed),
                     "workloads", workloads, "area_unit",
                     sweep->flow ? target_area_unit(sweep->target) : NULL, "points", points,
                     "illegal", illegal, "failed", failed, "_axes", axes, "_warnings",
                     warnings_json(sweep), "_headings", headings, "_unit",
                     json_sprintf("%-*s", name_width, "unit"));
}
