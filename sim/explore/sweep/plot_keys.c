/* A column against the key with the most values: a line for each setting of the other keys. Points
 * that lie on no line, such as landmarks, stand to the right under their names. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "explore/sweep/plots.h"

enum {
    MOST_TICS = 14,
    MOST_NAMED_LINES = 8,
    LONGEST_TIC = 16,
    LONG_TITLE = 30,
    KEY_ROW = 17,
    ABOVE_KEY = 84,
};

struct chart {
    const struct panel *panel;
    struct scale scale;
    const struct axis *axis; /* NULL if nothing is varied */
    size_t values;
    size_t *line; /* the first cell of each */
    size_t lines;
    size_t pitch; /* between the points that stand alone */
};

static int point_at(const struct chart *chart, size_t line, size_t value)
{
    return chart->panel->sweep->space.cell[line + value * chart->axis->stride];
}

/* A line repeats another where its family lacks one of the other keys. */
static bool is_new_line(const struct chart *chart, size_t cell)
{
    bool fresh = false;

    for (size_t at = 0; at < chart->values; at++)
        fresh |= sweep_measured(chart->panel->sweep, point_at(chart, cell, at));
    for (size_t i = 0; fresh && i < chart->lines; i++) {
        fresh = false;
        for (size_t at = 0; !fresh && at < chart->values; at++)
            fresh = point_at(chart, cell, at) != point_at(chart, chart->line[i], at);
    }
    return fresh;
}

static void find_lines(struct chart *chart)
{
    const struct space *space = &chart->panel->sweep->space;

    for (size_t i = 0; i < space->axes; i++) {
        if (space->axis[i].values.count > chart->values) {
            chart->axis = &space->axis[i];
            chart->values = chart->axis->values.count;
        }
    }
    for (size_t cell = 0; chart->axis && cell < space->cells; cell++) {
        if (axis_index(chart->axis, cell) == 0 && is_new_line(chart, cell))
            chart->line[chart->lines++] = cell;
    }
    chart->pitch = 1 + chart->values / 20;
}

/* What sets a line apart from the others, for the caller to free. */
static char *title_of(const struct chart *chart, size_t line)
{
    const struct space *space = &chart->panel->sweep->space;
    const bool by_unit = space->cells > space->cells_per_unit || space->axes == 1;
    char title[2 * UNIT_NAME_SIZE] = "", value[KEY_TEXT_SIZE];
    size_t at = 0;

    while (point_at(chart, line, at) == NO_POINT)
        at++;

    const struct mfmasim_unit *unit = &space->point[point_at(chart, line, at)].unit;

    if (by_unit)
        snprintf(title, sizeof title, ",%s", space->units.item[line / space->cells_per_unit]);
    for (const struct axis *axis = space->axis; axis < space->axis + space->axes; axis++) {
        if (axis != chart->axis && key_applies(axis->key, unit->family))
            append_text(title, sizeof title, ",%s=%s", axis->key->name,
                        key_text(axis->key, unit, value));
    }
    return text_of("%s", *title ? title + 1 : unit->preset->name);
}

static void write_height(const struct chart *chart, size_t place, int point)
{
    fprintf(chart->panel->script, "%zu %f\n", place,
            panel_height(chart->panel, &chart->scale, point));
}

/* Slanted, as a word needs more room than a place has. */
static void write_word(const char *word, size_t place, FILE *script)
{
    fprintf(
        script,
        "set xtics add ('' %zu)\n"
        "set label '%s' at %zu, graph 0 right rotate by 40 offset 0,-0.7 noenhanced font ',11'\n",
        place, word, place);
}

static void write_lines(const struct chart *chart, FILE *script)
{
    for (size_t i = 0; i < chart->lines; i++) {
        fprintf(script, "$line%zu << END\n", i);
        for (size_t at = 0; at < chart->values; at++)
            write_height(chart, at, point_at(chart, chart->line[i], at));
        fputs("END\n", script);
    }
    for (size_t at = 0; at < chart->values; at += 1 + (chart->values - 1) / MOST_TICS) {
        const char *value = chart->axis->values.item[at];

        if (chart->axis->key->type == KEY_NUMBER || chart->axis->key->type == KEY_OPTIONAL_NUMBER)
            fprintf(script, "set xtics add ('%s' %zu)\n", value, at);
        else
            write_word(value, at, script);
    }
}

static bool stands_alone(const struct chart *chart, size_t point)
{
    const struct sweep *sweep = chart->panel->sweep;

    return sweep_measured(sweep, (int)point) && (!chart->axis || sweep->space.point[point].gpu);
}

/* Returns the place after the last. */
static size_t write_loners(const struct chart *chart, FILE *script)
{
    const struct space *space = &chart->panel->sweep->space;
    const size_t first = chart->values + (chart->axis ? chart->pitch : 0);
    size_t place = first;

    for (size_t i = 0, at = place; i < space->points; i++) {
        const struct point *point = &space->point[i];
        const char *name = point->gpu ? point->gpu->name : point->unit.name;
        const struct phrase number = phrase_of("no. %zu", i + 1);

        if (!stands_alone(chart, i))
            continue;
        write_word(point->gpu || strlen(name) <= LONGEST_TIC ? name : number.text, at, script);
        at += chart->pitch;
    }
    fputs("$alone << END\n", script);
    for (size_t i = 0; i < space->points; i++) {
        if (stands_alone(chart, i)) {
            write_height(chart, place, (int)i);
            place += chart->pitch;
        }
    }
    fputs("NaN NaN\nEND\n", script);
    return place > first ? place : chart->values;
}

void plot_keys(const struct panel *panel, enum column column)
{
    static const int shapes[] = {6, 4, 1,
                                 8, 2, 12}; /* open, so that lines that coincide all show */
    FILE *script = panel->script;
    struct chart chart = {.panel = panel,

                          .line = allocate(panel->sweep->space.cells, sizeof(size_t))};
    struct strings titles = {0};
    int across = 3;

    find_lines(&chart);
    for (size_t i = 0; i < chart.lines && chart.lines <= MOST_NAMED_LINES; i++) {
        char *title = title_of(&chart, chart.line[i]);

        across = min_int(across, max_int(1, 2 * LONG_TITLE / (int)(strlen(title) + 4)));
        strings_add(&titles, "%s", title);
        free(title);
    }

    const int rows = ((int)titles.count + across - 1) / across;

    chart.scale = panel_begin(panel, column, ABOVE_KEY + rows * KEY_ROW);
    fputs("set xtics ('' -9)\n", script);
    write_lines(&chart, script);

    const size_t end = write_loners(&chart, script);

    if (chart.axis)
        fprintf(script, "set label '%s' at %f, graph 0 center offset 0,-3.2 noenhanced\n",
                chart.axis->key->name, (double)(chart.values - 1) / 2);
    fprintf(script,
            "set xrange [-0.6:%zu - 0.4]\n"
            "set key at graph 0, screen %f left bottom vertical maxrows %d Left reverse "
            "samplen 2 font ',11'\n"
            "plot ",
            end ? end : 1, (panel->bottom + 6.0) / panel->height, max_int(rows, 1));
    if (column == COLUMN_BIAS)
        fputs("0 linecolor '#8a93a0' notitle, ", script);
    for (size_t i = 0; i < chart.lines; i++)
        fprintf(script,
                "$line%zu with linespoints linewidth 1.6 pointtype %d pointsize 0.7 "
                "linecolor '%s' title '%s', ",
                i, shapes[i % (sizeof shapes / sizeof *shapes)], palette(i),
                titles.count ? titles.item[i] : "");
    fputs("$alone pointtype 7 pointsize 0.7 linecolor '" INK "' notitle\n", script);
    strings_free(&titles);
    free(chart.line);
}
