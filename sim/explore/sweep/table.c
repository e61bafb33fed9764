#include "explore/sweep/table.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/report.h"

static const char *const column_names[COLUMNS] = {
    "rms", "worst", "bias", "correct", "area", "delay_ns", "area_per_multiply_add"};

static int columns_of(const struct sweep *sweep)
{
    return sweep->flow ? COLUMNS : COLUMN_AREA;
}

static struct phrase rounded(double value, int column)
{
    const double size = fabs(value);

    if (column == COLUMN_CORRECT) /* rounded down, so that 100% means all */
        return phrase_of("%.1f%%", floor(1000 * value) / 10);
    if (value == 0 || (size >= 100 && size < 1e7))
        return phrase_of("%.0f", value);
    return isnan(value)
               ? phrase_of("-")
               : phrase_of("%#.*g", column == COLUMN_AREA || column == COLUMN_AREA_PER_MAC ? 4 : 3,
                           value);
}

/* A figure or a heading: for people, the same filled to its column, and for CSV. */
static json_t *cell_json(int column, const char *shown, const char *whole)
{
    return json_pack("{ss so ss}", "shown", shown, "filled",
                     json_sprintf("%*s", max_int(9, (int)strlen(column_names[column])), shown),
                     "whole", whole);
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
static json_t *errors_json(const struct sweep *sweep, size_t index, size_t workload, json_t *point)
{
    const struct outcome *outcome = &sweep->outcome[index];
    const struct errors *errors = &outcome->accuracy[workload];
    const double values[COLUMNS] = {errors->rms,          errors->worst,      errors->bias,
                                    errors->correct,      outcome->cost.area, outcome->cost.delay,
                                    outcome->area_per_mac};
    json_t *figures = json_object(), *cells = json_array();

    for (int column = 0; column < columns_of(sweep); column++) {
        const double value = values[column];

        json_object_set_new(column < COLUMN_AREA ? figures : point, column_names[column],
                            json_double(value));
        json_array_append_new(cells, cell_json(column, rounded(value, column).text,
                                               isnan(value) ? "" : double_text(value).text));
    }
    if (sweep->flow)
        json_object_set_new(figures, "pareto", json_boolean(outcome->on_front[workload]));
    json_object_update_new(figures, json_pack("{so so}", "_cells", cells, "_k",
                                              json_count(sweep->workload[workload].k)));
    return figures;
}

/* Names and values come from the tables' words and from numbers: they hold no quote. */
static json_t *point_json(const struct sweep *sweep, size_t index, int name_width)
{
    const struct space *space = &sweep->space;
    const struct point *point = &space->point[index];
    const char *name = point->unit.name, *gpu = point->gpu ? point->gpu->name : NULL;
    json_t *errors = json_object(), *settings = json_array(), *parts = json_array();
    json_t *conversions = json_object();
    json_t *object = json_pack("{ss sb so so ss so so ss? sb}", "unit", name, "landmark",
                               point->added, "_number", json_count(index + 1), "_filled",
                               json_sprintf("%-*s", name_width, name), "_quote",
                               strchr(name, ',') ? "\"" : "", "_parts", parts, "_settings",
                               settings, "_gpu", gpu, "_is_gpu", gpu && strcmp(gpu, name) == 0);
    char text[KEY_TEXT_SIZE];

    for (const char *part = name; *part; part += *part == ',') {
        json_array_append_new(parts, json_stringn(part, strcspn(part, ",")));
        part += strcspn(part, ",");
    }
    for (const struct axis *axis = space->axis; axis < space->axis + space->axes; axis++)
        json_array_append_new(settings, json_string(key_applies(axis->key, point->unit.family)
                                                        ? key_text(axis->key, &point->unit, text)
                                                        : ""));
    for (size_t i = 0; i < sweep->workloads; i++) {
        const char *workload = workload_names[sweep->workload[i].kind];

        json_object_set_new(errors, workload, errors_json(sweep, index, i, object));
        json_object_set_new(conversions, workload,
                            conversions_json(sweep->outcome[index].accuracy[i].changes));
    }
    json_object_set_new(object, "errors", errors);
    json_object_set_new(object, "conversions", conversions);
    return object;
}

json_t *table_json(const struct sweep *sweep)
{
    const struct space *space = &sweep->space;
    json_t *workloads = json_object(), *points = json_array(), *illegal = json_array();
    json_t *failed = json_array(), *axes = json_array(), *headings = json_array();
    int name_width = 0;

    for (const struct workload *w = sweep->workload; w < sweep->workload + sweep->workloads; w++)
        json_object_set_new(workloads, workload_names[w->kind],
                            json_pack("{si si ss sb}", "k", (int)w->k, "samples",
                                      (int)(w->m * w->n), "_summary", workload_summaries[w->kind],
                                      "_is_first", w == sweep->workload));
    for (int column = 0; column < columns_of(sweep); column++)
        json_array_append_new(headings,
                              cell_json(column, column_names[column], column_names[column]));
    for (size_t i = 0; i < space->axes; i++)
        json_array_append_new(axes, json_string(space->axis[i].key->name));
    for (size_t i = 0; i < space->illegal.count; i++)
        json_array_append_new(illegal, json_string(space->illegal.item[i]));
    for (size_t i = 0; i < space->points; i++)
        name_width = max_int(name_width, (int)strlen(space->point[i].unit.name));
    for (size_t i = 0; i < space->points; i++) {
        if (sweep_measured(sweep, (int)i))
            json_array_append_new(points, point_json(sweep, i, name_width));
        else
            json_array_append_new(failed,
                                  json_pack("{ss so}", "unit", space->point[i].unit.name, "cause",
                                            json_text(sweep->outcome[i].cause.text)));
    }
    return json_pack(
        "{so so ss? so so so so so so so}", "seed", json_count(sweep->seed), "workloads", workloads,
        "area_unit", sweep->flow ? target_area_unit(sweep->target) : NULL, "points", points,
        "illegal", illegal, "failed", failed, "_axes", axes, "_warnings", warnings_json(sweep),
        "_headings", headings, "_unit", json_sprintf("%-*s", name_width, "unit"));
}
