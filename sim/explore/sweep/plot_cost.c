/* Error against area: every point, the Pareto front, and labels that keep clear of each other. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "explore/sweep/plots.h"

enum {
    BELOW = 84,
    WIDTH = PANEL_WIDTH - FRAME_LEFT - FRAME_RIGHT,
    HEIGHT = PANEL_HEIGHT - FRAME_TOP - BELOW,
    MOST_LABELS = 60,
    LABEL_HEIGHT = 13,
    LETTER_WIDTH = 7,
    MARK_SIZE = 10,
};

/* In pixels from the frame's corner: the middle, and the size. */
struct box {
    double x, y, width, height;
};

struct mark {
    size_t point;
    double area, height;
};

struct chart {
    const struct panel *panel;
    struct scale scale;
    double left, right;
    struct mark *mark; /* by rising area */
    size_t marks;
    struct box *taken; /* by the marks, then by the labels so far */
    size_t boxes;
};

static int by_area(const void *left, const void *right)
{
    const struct mark *x = left, *y = right;

    if (x->area != y->area)
        return x->area < y->area ? -1 : 1;
    return (x->point > y->point) - (x->point < y->point);
}

static void find_marks(struct chart *chart)
{
    const struct sweep *sweep = chart->panel->sweep;

    for (size_t i = 0; i < sweep->space.points; i++) {
        const double height = panel_height(chart->panel, &chart->scale, (int)i);

        if (!isnan(height))
            chart->mark[chart->marks++] = (struct mark){i, sweep->outcome[i].area_per_mac, height};
    }
    qsort(chart->mark, chart->marks, sizeof *chart->mark, by_area);

    const double least = chart->mark[0].area;
    const double most = chart->marks ? chart->mark[chart->marks - 1].area : 1;
    const double margin = fmax(0.14 * (most - least), 0.02 * most + 1e-9);

    chart->left = least - margin;
    chart->right = most + margin;
    for (const struct mark *mark = chart->mark; mark < chart->mark + chart->marks; mark++)
        chart->taken[chart->boxes++] = (struct box){
            WIDTH * (mark->area - chart->left) / (chart->right - chart->left),
            HEIGHT * (mark->height - chart->scale.low) / (chart->scale.high - chart->scale.low),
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

/* Takes the side of the mark that hides least. A number that finds no room is left out. */
static void place_label(struct chart *chart, size_t index, const char *text, bool is_name)
{
    static const int sides[][2] = {{-1, 0}, {0, -1},  {1, 0},  {0, 1},
                                   {1, 1},  {-1, -1}, {-1, 1}, {1, -1}};
    const struct box frame = {WIDTH / 2.0, HEIGHT / 2.0, WIDTH, HEIGHT}, at = chart->taken[index];
    const double width = (double)strlen(text) * LETTER_WIDTH;
    struct box best = at;
    double least = INFINITY;

    for (size_t side = 0; side < sizeof sides / sizeof *sides; side++) {
        const double gap = sides[side][0] && sides[side][1] ? 4 : 7;
        const struct box box = {at.x + sides[side][0] * (width / 2 + gap),
                                at.y + sides[side][1] * (LABEL_HEIGHT / 2.0 + gap), width,
                                LABEL_HEIGHT};
        double hidden = width * LABEL_HEIGHT - overlap(&box, &frame);

        for (size_t i = 0; i < chart->boxes; i++)
            hidden += overlap(&box, &chart->taken[i]) * (i < chart->marks ? 1 : 4);
        if (hidden < least - 1) {
            least = hidden;
            best = box;
        }
    }
    if (!is_name && least > 3 * MARK_SIZE)
        return;
    chart->taken[chart->boxes++] = best;
    fprintf(chart->panel->script,
            "set label '%s' at graph %f,%f center front noenhanced font ',11' textcolor '%s'\n",
            text, best.x / WIDTH, best.y / HEIGHT, is_name ? INK : "#5b6573");
}

static bool on_front(const struct chart *chart, const struct mark *mark)
{
    return chart->panel->sweep->outcome[mark->point].on_front[chart->panel->workload];
}

bool plot_numbers(const struct sweep *sweep, size_t point, size_t workload)
{
    const size_t few = 24;

    return sweep_measured(sweep, (int)point) && !sweep->space.point[point].gpu &&
           (sweep->space.points <= few || sweep->outcome[point].on_front[workload]);
}

/* Real units go first, by name; the others have their number in the report's table. */
static void write_labels(struct chart *chart)
{
    const struct point *points = chart->panel->sweep->space.point;

    for (size_t i = 0; i < chart->marks; i++) {
        if (points[chart->mark[i].point].gpu)
            place_label(chart, i, points[chart->mark[i].point].gpu->name, true);
    }
    for (size_t i = 0; i < chart->marks && chart->boxes < chart->marks + MOST_LABELS; i++) {
        const struct mark *mark = &chart->mark[i];

        if (plot_numbers(chart->panel->sweep, mark->point, chart->panel->workload))
            place_label(chart, i, phrase_of("%zu", mark->point + 1).text, false);
    }
}

void plot_cost(const struct panel *panel)
{
    const struct sweep *sweep = panel->sweep;
    FILE *script = panel->script;
    struct chart chart = {.panel = panel,
                          .scale = panel_begin(panel, COLUMN_RMS, BELOW),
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
        fprintf(script, "%g %f %d %d\n", mark->area, mark->height, point->unit.family,
                !!point->gpu);
    }
    fputs("NaN NaN -1 0\nEND\n$front << END\n", script);
    for (const struct mark *mark = chart.mark; mark < chart.mark + chart.marks; mark++) {
        if (on_front(&chart, mark))
            fprintf(script, "%g %f\n", mark->area, mark->height);
    }
    fprintf(script,
            "NaN NaN\nEND\n"
            "set xrange [%g:%g]\n"
            "set xlabel 'area per multiply-add (%s)' offset 0,0.3\n"
            "set key at graph 0.5, screen %f center bottom vertical Left reverse samplen 1.2 "
            "width -2 maxrows 1 font ',11'\n"
            "plot $front with steps linewidth 2 linecolor '#b4bcc8' title 'front'",
            chart.left, chart.right, sweep->target == TARGET_ASIC ? "mm²" : "LUTs",
            (panel->bottom + 4.0) / panel->height);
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
