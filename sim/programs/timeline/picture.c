/* The timeline as an SVG picture: the whole run and, if that is too long for every instruction to
 * show, its middle at full detail. */
#include <inttypes.h>
#include <string.h>

#include "base/xml.h"
#include "programs/timeline/columns.h"
#include "programs/timeline/timeline.h"

enum { /* in pixels */
       MARGIN = 16,
       LEFT = 132, /* of the lanes */
       SPAN = 2 * MOST_COLUMNS,
       WIDTH = LEFT + SPAN + 48,
       LINE = 20, /* of text */
       LANE = 12,
       PITCH = LANE + 2,
       GAP = 6, /* between SIMDs */
       LEGEND_ENTRY = 124,
       LEAST_TICK_GAP = 80,
};

#define CORE_COLOUR "#16283c"

/* A stall has a light tint of the colour of what it waits for. */
static const char *const colours[WAVE_STATES] = {
    [DOING_MATRIX] = "#0b62b8",        [WAITING_MATRIX_CORE] = "#b4d5f3",
    [DOING_VECTOR] = "#a1458f",        [WAITING_DEPENDENCE] = "#ecc6e3",
    [DOING_GLOBAL] = "#d55e00",        [WAITING_VMCNT] = "#fad2a8",
    [DOING_LDS] = "#008a63",           [WAITING_LGKMCNT] = "#b0e2cc",
    [DOING_SCALAR] = "#707070",        [WAITING_BARRIER] = "#e0e0e0",
    [WAITING_ARBITRATION] = "#f0e442", [WAITING_DRAIN] = "#cfc3a8",
};

static int lanes_height(const struct schedule *schedule)
{
    return schedule->waves * PITCH + simds_in_use(schedule) * (PITCH + GAP) - GAP;
}

static int panel_height(const struct schedule *schedule)
{
    return LINE + lanes_height(schedule) + LINE + GAP;
}

static double x_of(struct stretch stretch, uint64_t clock)
{
    return LEFT +
           SPAN * (double)(clock - stretch.first) / (double)(stretch_end(stretch) - stretch.first);
}

static void draw_legend_row(FILE *svg, int y, const char *heading, int first, int end)
{
    fprintf(svg, "<text x=\"%d\" y=\"%d\">%s</text>\n", MARGIN, y + 10, heading);
    for (int state = first, x = LEFT; state < end; state++, x += LEGEND_ENTRY)
        fprintf(svg,
                "<path d=\"M%d %dh%dv%dh-%dz\" fill=\"%s\"/><text x=\"%d\" y=\"%d\">%s</text>\n", x,
                y, LANE, LANE, LANE, colours[state], x + LANE + 5, y + 10,
                wave_state_name((enum wave_state)state));
}

/* Within the group, x counts columns and y pixels from the lane's top. */
static void begin_lane(FILE *svg, const char *kind, int number, struct stretch stretch, int y)
{
    fprintf(svg, "<text class=\"end\" x=\"%d\" y=\"%d\">%s %d</text>\n", LEFT - GAP, y + 10, kind,
            number);
    fprintf(svg, "<g class=\"%s%d\" transform=\"translate(%d %d) scale(%g 1)\">\n", kind, number,
            LEFT, y, (double)SPAN / stretch.columns);
}

static int end_of_equals(const int *values, int from, int count)
{
    int end = from + 1;

    while (end < count && values[end] == values[from])
        end++;
    return end;
}

static void draw_wave(FILE *svg, const struct schedule *schedule, int wave, struct stretch stretch,
                      int y)
{
    int states[MOST_COLUMNS];

    wave_columns(&schedule->wave[wave], stretch, states);
    begin_lane(svg, "wave", wave, stretch, y);
    for (int state = 0; state < WAVE_STATES; state++) {
        bool begun = false;

        for (int from = 0, end; from < stretch.columns; from = end) {
            end = end_of_equals(states, from, stretch.columns);
            if (states[from] != state)
                continue;
            if (!begun)
                fprintf(svg, "<path stroke=\"%s\" d=\"", colours[state]);
            begun = true;
            fprintf(svg, "M%d %dH%d", from, LANE / 2, end);
        }
        if (begun)
            fprintf(svg, "\"><title>%s</title></path>\n", wave_state_name((enum wave_state)state));
    }
    fputs("</g>\n", svg);
}

static double busy_percent(const struct simd_record *simd, uint64_t first, uint64_t end)
{
    const struct stretch one_column = {first, end > first ? end - first : 1, 1};
    int share[MOST_COLUMNS];

    core_columns(simd, one_column, 1000, share);
    return share[0] / 10.0;
}

/* The bar's height is the share of the column for which the core is busy. */
static void draw_core(FILE *svg, const struct schedule *schedule, int simd, struct stretch stretch,
                      int y)
{
    const uint64_t last = stretch_end(stretch);
    int heights[MOST_COLUMNS];

    core_columns(&schedule->simd[simd], stretch, LANE, heights);
    begin_lane(svg, "core", simd, stretch, y);
    fprintf(svg, "<path fill=\"" CORE_COLOUR "\" d=\"M0 %d", LANE);
    for (int from = 0, end; from < stretch.columns; from = end) {
        end = end_of_equals(heights, from, stretch.columns);
        fprintf(svg, "V%dH%d", LANE - heights[from], end);
    }
    fprintf(svg, "V%dz\"/></g>\n<text x=\"%d\" y=\"%d\">%.1f%%</text>\n", LANE, LEFT + SPAN + GAP,
            y + 10,
            busy_percent(&schedule->simd[simd], stretch.first,
                         last < schedule->cycles ? last : schedule->cycles));
}

/* The least of 1, 2, 5, 10, 20 and so on that leaves room for the labels. */
static uint64_t tick_step(struct stretch stretch)
{
    const uint64_t length = stretch_end(stretch) - stretch.first;
    uint64_t step = 1;

    for (int i = 0; step * SPAN < length * LEAST_TICK_GAP; i++)
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    return step;
}

static void draw_axis(FILE *svg, struct stretch stretch, int y)
{
    const uint64_t step = tick_step(stretch);

    fprintf(svg, "<text x=\"%d\" y=\"%d\">clock</text>\n", MARGIN, y + 15);
    fprintf(svg, "<path class=\"rule\" d=\"M%d %dh%d\"/>\n", LEFT, y, SPAN);
    for (uint64_t clock = (stretch.first + step - 1) / step * step; clock <= stretch_end(stretch);
         clock += step)
        fprintf(svg,
                "<path class=\"rule\" d=\"M%.1f %dv4\"/>"
                "<text class=\"tick\" x=\"%.1f\" y=\"%d\">%" PRIu64 "</text>\n",
                x_of(stretch, clock), y, x_of(stretch, clock), y + 15, clock);
}

static void draw_panel(FILE *svg, const struct schedule *schedule, const char *heading,
                       struct stretch stretch, int top)
{
    int y = top + LINE;

    fprintf(svg, "<text x=\"%d\" y=\"%d\">%s", LEFT, y - 7, heading);
    if (stretch.step > FINEST_COLUMN)
        fprintf(svg, "; each %" PRIu64 " clocks show a wave's commonest state", stretch.step);
    fputs("</text>\n", svg);
    for (int simd = 0; simd < simds_in_use(schedule); simd++, y += PITCH + GAP) {
        fprintf(svg, "<text class=\"bold\" x=\"%d\" y=\"%d\">SIMD %d</text>\n", MARGIN, y + 10,
                simd);
        for (int wave = 0; wave < schedule->waves; wave++)
            if (schedule->wave[wave].simd == simd) {
                draw_wave(svg, schedule, wave, stretch, y);
                y += PITCH;
            }
        draw_core(svg, schedule, simd, stretch, y);
    }
    draw_axis(svg, stretch, y - GAP);
}

static void draw_heading(FILE *svg, const struct schedule *schedule, int height)
{
    fprintf(svg,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"11\">\n"
            "<style>g path{stroke-width:%d;shape-rendering:crispEdges}.bold{font-weight:bold}"
            ".end{text-anchor:end}.tick{text-anchor:middle}.rule{fill:none;stroke:#444}</style>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            WIDTH, height, WIDTH, height, LANE);
    fprintf(svg, "<text class=\"bold\" font-size=\"14\" x=\"%d\" y=\"%d\">", MARGIN, MARGIN + 8);
    xml_write_text(svg, basename(schedule->program->name));
    fprintf(svg, ": %d wave%s on %s, %" PRIu64 " clocks</text>\n", schedule->waves,
            schedule->waves == 1 ? "" : "s", schedule->arch, schedule->cycles);
    draw_legend_row(svg, MARGIN + LINE, "issuing", 0, FIRST_STALL);
    draw_legend_row(svg, MARGIN + 2 * LINE, "stalled by", FIRST_STALL, WAVE_STATES);
}

bool timeline_svg(const struct schedule *schedule, FILE *file, struct message *error)
{
    const struct stretch whole = whole_run(schedule);
    const bool coarse = whole.step > FINEST_COLUMN;
    const int top = MARGIN + 3 * LINE, panel = panel_height(schedule);

    draw_heading(file, schedule, top + (coarse ? 2 : 1) * panel + GAP);
    draw_panel(file, schedule, "The whole run", whole, top);
    if (coarse) {
        const struct stretch middle = middle_of_run(schedule);
        const double x = x_of(whole, middle.first);

        fprintf(file, "<rect class=\"rule\" x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\"/>\n",
                x, top + LINE - 2, x_of(whole, stretch_end(middle)) - x,
                lanes_height(schedule) + 2);
        draw_panel(file, schedule, "The framed part, instruction by instruction", middle,
                   top + panel);
    }
    fputs("</svg>\n", file);
    return !ferror(file) || fail(error, "cannot write the timeline");
}
