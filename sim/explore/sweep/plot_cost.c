/* Error against cost: every point, the Pareto front, and labels that keep clear of each other. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "explore/sweep/label.h"
#include "explore/sweep/placer.h"
#include "explore/sweep/plots.h"

enum { MOST_LABELS = 80, MARK_SIZE = 9 };

struct mark {
    size_t point;
    double cost, height;
};

struct chart {
    const struct panel *panel;
    struct scale scale;
    double left, right;
    struct mark *mark; /* by rising cost */
    size_t marks;
    struct placer placer;
};

static int by_cost(const void *left, const void *right)
{
    const struct mark *x = left, *y = right;

    if (x->cost != y->cost)
        return x->cost < y->cost ? -1 : 1;
    return (x->point > y->point) - (x->point < y->point);
}

static void find_marks(struct chart *chart)
{
    const struct sweep *sweep = chart->panel->sweep;

    for (size_t i = 0; i < sweep->space.points; i++) {
        const double height =
            panel_height(chart->panel, &chart->scale, (int)i, chart->panel->workload);
        const double cost = sweep_cost(sweep, i, sweep->objective);

        if (!isnan(height) && isfinite(cost))
            chart->mark[chart->marks++] = (struct mark){i, cost, height};
    }
    qsort(chart->mark, chart->marks, sizeof *chart->mark, by_cost);

    const double least = chart->mark[0].cost;
    const double most = chart->marks ? chart->mark[chart->marks - 1].cost : 1;
    const double margin = fmax(0.14 * (most - least), 0.02 * most + 1e-9);

    chart->left = least - margin;
    chart->right = most + margin;
}

static struct spot spot_of(const struct chart *chart, const struct mark *mark)
{
    const struct scale *scale = &chart->scale;

    return (struct spot){FRAME_WIDTH * (mark->cost - chart->left) / (chart->right - chart->left),
                         FRAME_HEIGHT * (mark->height - scale->low) / (scale->high - scale->low)};
}

static bool on_front(const struct chart *chart, const struct mark *mark)
{
    return chart->panel->sweep->outcome[mark->point].on_front[chart->panel->workload];
}

/* The marks, and the front: each of its steps runs to the right, and then down. */
static void add_obstacles(struct chart *chart)
{
    const struct mark *previous = NULL;

    for (const struct mark *mark = chart->mark; mark < chart->mark + chart->marks; mark++) {
        const struct spot at = spot_of(chart, mark);

        placer_add_box(&chart->placer, (struct box){at, MARK_SIZE, MARK_SIZE});
        if (!on_front(chart, mark))
            continue;
        if (previous) {
            const struct spot from = spot_of(chart, previous), corner = {at.x, from.y};

            placer_add_line(&chart->placer, (struct segment){from, corner});
            placer_add_line(&chart->placer, (struct segment){corner, at});
        }
        previous = mark;
    }
}

/* False if there is no room. */
static bool write_label(struct chart *chart, const struct mark *mark, const char *colour)
{
    const struct phrase label = label_brief(&chart->panel->sweep->space, mark->point);
    const double width = (double)strlen(label.text) * LETTER_WIDTH + 2;
    struct spot middle;
    struct segment leader;

    if (!placer_find(&chart->placer, spot_of(chart, mark), width, &middle, &leader))
        return false;
    panel_label(chart->panel, label.text, middle.x, middle.y,
                phrase_of("center textcolor '%s'", colour).text);
    fprintf(chart->panel->script,
            "set arrow from %s to %s nohead back linewidth 0.7 linecolor '#8a93a0'\n",
            panel_place(leader.from.x, leader.from.y).text,
            panel_place(leader.to.x, leader.to.y).text);
    return true;
}

/* Real units choose a place first, and then the points on the front. */
static int rank_of(const struct chart *chart, const struct mark *mark)
{
    if (chart->panel->sweep->space.point[mark->point].gpu)
        return 0;
    return on_front(chart, mark) ? 1 : 2;
}

/* Of very many points, those of the last rank get no labels. */
static void write_labels(struct chart *chart)
{
    const struct space *space = &chart->panel->sweep->space;
    struct message note = {""};
    size_t placed = 0;

    for (int rank = 0; rank < (chart->marks <= MOST_LABELS ? 3 : 2); rank++) {
        for (size_t i = 0; i < chart->marks && placed < MOST_LABELS; i++) {
            if (rank_of(chart, &chart->mark[i]) == rank)
                placed += write_label(chart, &chart->mark[i], rank < 2 ? INK : "#5b6573");
        }
    }
    for (size_t i = 0; i < space->axes; i++)
        append_text(note.text, sizeof note.text, "%s%s%s",
                    i ? ", " : "Labels: ", space->axis[i].name, i + 1 < space->axes ? "" : ". ");
    if (placed < chart->marks)
        append_text(note.text, sizeof note.text, "No room for %zu labels.", chart->marks - placed);
    panel_label(chart->panel, note.text, FRAME_WIDTH / 2.0, -64, "center textcolor '#5b6573'");
}

static struct phrase cost_title(const struct sweep *sweep)
{
    const char *area = sweep->target == TARGET_ASIC ? "mm²" : "LUTs";

    switch (sweep->objective) {
    case OBJECTIVE_DELAY:
        return phrase_of("delay (ns)");
    case OBJECTIVE_ENERGY:
        return phrase_of("energy per multiply-add (pJ)");
    case OBJECTIVE_AREA_DELAY:
        return phrase_of("area × delay per multiply-add (%s ns)", area);
    default:
        return phrase_of("area per multiply-add (%s)", area);
    }
}

void plot_cost(const struct panel *panel)
{
    const struct sweep *sweep = panel->sweep;
    FILE *script = panel->script;
    struct chart chart = {.panel = panel,
                          .scale = panel_begin(panel),
                          .mark = allocate(sweep->space.points, sizeof(struct mark))};
    unsigned families = 0;
    bool has_real = false;

    find_marks(&chart);
    add_obstacles(&chart);
    write_labels(&chart);
    fputs("$marks << END\n", script);
    for (const struct mark *mark = chart.mark; mark < chart.mark + chart.marks; mark++) {
        const struct point *point = &sweep->space.point[mark->point];

        families |= 1U << point->unit.family;
        has_real |= point->gpu != NULL;
        fprintf(script, "%g %f %d %d\n", mark->cost, mark->height, point->unit.family,
                !!point->gpu);
    }
    fputs("NaN NaN -1 0\nEND\n$front << END\n", script);
    for (const struct mark *mark = chart.mark; mark < chart.mark + chart.marks; mark++) {
        if (on_front(&chart, mark))
            fprintf(script, "%g %f\n", mark->cost, mark->height);
    }
    fprintf(script,
            "NaN NaN\nEND\n"
            "set xrange [%g:%g]\n"
            "set xlabel '%s' offset 0,0.3\n"
            "set key at graph 0.5, screen %f center bottom vertical Left reverse samplen 1.2 "
            "width -2 maxrows 1 font ',11'\n"
            "plot $front with steps linewidth 2 linecolor '#b4bcc8' title 'front'",
            chart.left, chart.right, cost_title(sweep).text,
            (panel->bottom - PLOT_COST_BELOW + 4.0) / panel->height);
    for (int family = 0; family < FAMILIES; family++) {
        if (families >> family & 1)
            fprintf(script,
                    ", $marks using 1:($3 == %d ? $2 : NaN) pointtype 7 pointsize 0.75 "
                    "linecolor '%s' title '%s'",
                    family, palette((size_t)family), family_names[family]);
    }
    if (has_real)
        fputs(", $marks using 1:($4 == 1 ? $2 : NaN) pointtype 6 pointsize 1.2 linewidth 1.3 "
              "linecolor '" INK "' title 'GPU'",
              script);
    fputc('\n', script);
    free(chart.mark);
    placer_free(&chart.placer);
}
