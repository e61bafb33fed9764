#include "explore/sweep/series.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "explore/sweep/label.h"

static int point_at(const struct space *space, const struct axis *axis, size_t cell, size_t value)
{
    return space->cell[cell + value * axis->stride];
}

/* A measured point of the line that starts at this cell. There is none if the line repeats another,
 * as it does where its family lacks one of the other keys. */
static int new_line(const struct series *series, const struct sweep *sweep, size_t cell)
{
    const struct space *space = &sweep->space;
    const struct axis *axis = series->axis;
    int point = NO_POINT;

    for (size_t at = 0; at < series->values && !sweep_measured(sweep, point); at++)
        point = point_at(space, axis, cell, at);

    bool fresh = sweep_measured(sweep, point);

    for (size_t i = 0; fresh && i < series->titles.count; i++) {
        fresh = false;
        for (size_t at = 0; !fresh && at < series->values; at++)
            fresh = point_at(space, axis, cell, at) != point_at(space, axis, series->line[i], at);
    }
    return fresh ? point : NO_POINT;
}

static void add_line(struct series *series, size_t line, struct phrase title)
{
    series->line[series->titles.count] = line;
    strings_add(&series->titles, "%s", title.text);
}

static int numbers_first(const void *left, const void *right)
{
    const struct stop *x = left, *y = right;

    if (isnan(x->number) != isnan(y->number))
        return isnan(x->number) ? 1 : -1;
    if (x->number < y->number || x->number > y->number)
        return x->number < y->number ? -1 : 1;
    return (x->source > y->source) - (x->source < y->source);
}

/* What the axis's formats share before their fraction bits, such as "ieee-e8m". It is empty unless
 * there are two or more of the form ieee-eEmM, and all have the same E. */
static struct phrase shared_stem(const struct axis *axis)
{
    struct phrase stem = {""};
    size_t formats = 0;

    for (size_t i = 0; i < axis->values.count; i++) {
        const char *text = axis->values.item[i];

        if (strncmp(text, "ieee-", strlen("ieee-")) != 0)
            continue;

        const struct phrase own = phrase_of("%.*s", value_stem_length(text), text);

        if (formats++ && strcmp(own.text, stem.text) != 0)
            return (struct phrase){""};
        stem = own;
    }
    return formats > 1 ? stem : (struct phrase){""};
}

static void find_key_lines(struct series *series, const struct sweep *sweep)
{
    const struct space *space = &sweep->space;
    const struct axis *axis = series->axis;
    const struct phrase stem = shared_stem(axis);
    const size_t skipped = strlen(stem.text);

    series->name = skipped ? phrase_of("fraction bits M of %s=%sM", axis->name, stem.text)
                           : phrase_of("%s", axis->name);
    for (size_t i = 0; i < series->values; i++) {
        const char *value = axis->values.item[i];
        const char *text = value + (strncmp(value, stem.text, skipped) == 0 ? skipped : 0);
        int64_t number;
        const bool is_number = integer_parse(text, 10, INT32_MIN, UINT32_MAX, &number);

        series->stop[i] = (struct stop){phrase_of("%s", text), is_number ? (double)number : NAN, i};
        series->numbers += is_number;
    }
    qsort(series->stop, series->values, sizeof *series->stop, numbers_first);
    for (size_t cell = 0; cell < space->cells; cell++) {
        const int point = axis_index(axis, cell) == 0 ? new_line(series, sweep, cell) : NO_POINT;

        if (point != NO_POINT)
            add_line(series, cell, label_of(space, (size_t)point, axis));
    }
}

static void find_length_lines(struct series *series, const struct panel *panel)
{
    const struct sweep *sweep = panel->sweep;

    series->name = phrase_of("K");
    series->numbers = series->values = series->stops = sweep->ks;
    for (size_t i = 0; i < sweep->ks; i++) {
        const size_t workload = panel->workload + 1 - sweep->ks + i,
                     k = sweep->workload[workload].k;

        series->stop[i] = (struct stop){phrase_of("%zu", k), (double)k, workload};
    }
    for (size_t i = 0; i < sweep->space.points; i++) {
        if (sweep_measured(sweep, (int)i))
            add_line(series, i, label_of(&sweep->space, i, NULL));
    }
}

void series_find(struct series *series, const struct panel *panel)
{
    const struct space *space = &panel->sweep->space;

    *series = (struct series){
        .stop = allocate(space->cells + space->points + MOST_KS, sizeof(struct stop)),
        .line = allocate(space->cells + space->points, sizeof(size_t))};
    if (panel->figure == FIGURE_LENGTH) {
        find_length_lines(series, panel);
        return;
    }
    for (const struct axis *axis = space->axis; axis < space->axis + space->axes; axis++) {
        if (axis->key && axis->values.count > series->values) { /* the depth changes no error */
            series->axis = axis;
            series->values = series->stops = axis->values.count;
        }
    }
    if (series->axis)
        find_key_lines(series, panel->sweep);
    for (size_t i = 0; i < space->points; i++) {
        if (sweep_measured(panel->sweep, (int)i) && (!series->axis || space->point[i].gpu))
            series->stop[series->stops++] = (struct stop){label_of(space, i, NULL), NAN, i};
    }
}

double series_height(const struct series *series, const struct panel *panel,
                     const struct scale *scale, size_t line, size_t stop)
{
    const size_t source = series->stop[stop].source;

    if (!series->axis)
        return panel_height(panel, scale, (int)series->line[line], source);
    return panel_height(panel, scale,
                        point_at(&panel->sweep->space, series->axis, series->line[line], source),
                        panel->workload);
}

void series_free(struct series *series)
{
    strings_free(&series->titles);
    free(series->stop);
    free(series->line);
}
