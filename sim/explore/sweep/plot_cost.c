/* Error against cost: every point, the Pareto front, and labels that keep clear of each other. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "explore/sweep/label.h"
#include "explore/sweep/plots.h"

enum { MOST_LABELS = 80, MARK_SIZE = 9, RINGS = 16, RING_STEP = 9, DIRECTIONS = 24 };

/* In pixels from the frame's corner: the middle, and the size. */
struct box {
    double x, y, width, height;
};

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
    struct box *taken; /* by the marks, then by the labels so far */
    size_t boxes;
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
    for (const struct mark *mark = chart->mark; mark < chart->mark + chart->marks; mark++)
        chart->taken[chart->boxes++] =
            (struct box){FRAME_WIDTH * (mark->cost - chart->left) / (chart->right - chart->left),
                         FRAME_HEIGHT * (mark->height - chart->scale.low) /
                             (chart->scale.high - chart->scale.low),
                         MARK_SIZE, MARK_SIZE};
}

static double overlap(const struct box *x, const struct box *y)
{
    const double across = fmin(x->x + x->width / 2, y->x + y->width / 2) -
                          fmax(x->x - x->width / 2, y->x - y->width / 2);
    const double up = fmin(x->y + x->height / 2, y->y + y->height / 2) -
                      fmax(x->y - x->height / 2, y->y - y->height / 2);

    return fmax(across, 0) * fmax(up, 0);
}

static bool is_free(const struct chart *chart, const struct box *box)
{
    bool clear = fabs(box->x - FRAME_WIDTH / 2.0) + box->width / 2 <= FRAME_WIDTH / 2.0 &&
                 fabs(box->y - FRAME_HEIGHT / 2.0) + box->height / 2 <= FRAME_HEIGHT / 2.0;

    for (size_t i = 0; clear && i < chart->boxes; i++)
        clear = overlap(box, &chart->taken[i]) == 0;
    return clear;
}

/* Takes the nearest free place. A label that is not right beside its mark gets a line to it, and
 * one that finds no room is left out. */
static bool place_label(struct chart *chart, size_t index, const char *text, const char *colour)
{
    const struct box at = chart->taken[index];
    const double width = (double)strlen(text) * LETTER_WIDTH + 2;

    for (int place = 0; place < RINGS * DIRECTIONS; place++) {
        /* Right, up, left and down come first. */
        const int ring = place / DIRECTIONS, turn = place % DIRECTIONS / 4;
        const double angle = M_PI / 2 * (place % 4) + 2 * M_PI * turn / DIRECTIONS;
        const double reach = 7 + ring * RING_STEP, dx = cos(angle), dy = sin(angle);
        const double x = at.x + reach * dx, y = at.y + reach * dy, edge = fmax(fabs(dx), fabs(dy));
        const struct box box = {x + dx / edge * width / 2, y + dy / edge * LABEL_HEIGHT / 2, width,
                                LABEL_HEIGHT};

        if (!is_free(chart, &box))
            continue;
        chart->taken[chart->boxes++] = box;
        panel_label(chart->panel, text, box.x, box.y,
                    phrase_of("center textcolor '%s'", colour).text);
        fprintf(chart->panel->script,
                "set arrow from %s to %s nohead back linewidth 0.7 linecolor '#a3acb9'\n",
                panel_place(at.x, at.y).text, panel_place(x, y).text);
        return true;
    }
    return false;
}

static bool on_front(const struct chart *chart, const struct mark *mark)
{
    return chart->panel->sweep->outcome[mark->point].on_front[chart->panel->workload];
}

/* Real units choose first, and then those on the front. Of very many points, only they get labels.
 */
static void write_labels(struct chart *chart)
{
    const struct space *space = &chart->panel->sweep->space;
    struct message note = {""};
    size_t placed = 0;

    for (int rank = 0; rank < (chart->marks <= MOST_LABELS ? 3 : 2); rank++) {
        for (size_t i = 0; i < chart->marks && placed < MOST_LABELS; i++) {
            const size_t point = chart->mark[i].point;

            if (rank == (space->point[point].gpu ? 0 : on_front(chart, &chart->mark[i]) ? 1 : 2))
                placed += place_label(chart, i, label_brief(space, point).text,
                                      rank < 2 ? INK : "#5b6573");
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
                          .mark = allocate(sweep->space.points, sizeof(struct mark)),
                          .taken = allocate(2 * sweep->space.points, sizeof(struct box))};
    unsigned families = 0;
    bool has_real = false;

    find_marks(&chart);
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
    free(chart.taken);
}
