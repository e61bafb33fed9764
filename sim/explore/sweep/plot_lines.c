/* Draws a series: numbers by their value, then words, then the lone points under their names, and a
 * key below. The horizontal axis counts pixels. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "explore/sweep/plots.h"
#include "explore/sweep/series.h"

enum {
    MARGIN = 20,
    GAP = 56,           /* between the values and the lone points, whose names slant toward them */
    SLANTED_PITCH = 26, /* words that are closer than this stand upright */
    LONGEST_SLANTED = 16,
    KEY_ROW = 17,
    KEY_SAMPLE = 32,
    KEY_WIDTH = PANEL_WIDTH - 20,
    STYLES = 42, /* colours times shapes */
};

struct chart {
    const struct panel *panel;
    struct series series;
    double *x; /* of each stop */
    double values_end;
    bool upright;
    int words_below;         /* the room that the axis's labels take */
    int named, across, rows; /* of the key */
};

static int text_width(const char *text)
{
    return (int)strlen(text) * LETTER_WIDTH;
}

/* K, and values that span many doublings, get a logarithmic axis. */
static void place_numbers(struct chart *chart, double right)
{
    const struct series *series = &chart->series;
    const double low = series->stop[0].number, high = series->stop[series->numbers - 1].number;
    const bool logarithmic = low > 0 && (!series->axis || high > 64 * low);

    for (size_t i = 0; i < series->numbers; i++) {
        const double number = series->stop[i].number;
        const double share = high == low   ? 0.5
                             : logarithmic ? log(number / low) / log(high / low)
                                           : (number - low) / (high - low);

        chart->x[i] = MARGIN + share * (right - MARGIN);
    }
}

/* Gives each of these stops an equal share, and returns that. */
static double place_words(struct chart *chart, size_t first, size_t end, double left, double right)
{
    if (first == end)
        return INFINITY;

    const double pitch = (right - left) / (double)(end - first);

    for (size_t i = first; i < end; i++)
        chart->x[i] = left + pitch * ((double)(i - first) + 0.5);
    return pitch;
}

static void lay_out_axis(struct chart *chart)
{
    const struct series *series = &chart->series;
    const double lone = (double)(series->stops - series->values),
                 words = (double)(series->values - series->numbers);
    const double lone_start =
        series->values ? FRAME_WIDTH - fmin(lone * SLANTED_PITCH, 0.45 * FRAME_WIDTH) : 0;
    int longest = 0;

    chart->values_end = lone > 0 ? lone_start - GAP + MARGIN : FRAME_WIDTH;

    const double words_start =
        series->numbers ? chart->values_end - fmin(words * GAP, chart->values_end / 2) : 0;
    const double pitch =
        fmin(place_words(chart, series->numbers, series->values, words_start, chart->values_end),
             place_words(chart, series->values, series->stops, lone_start, FRAME_WIDTH));

    if (series->numbers)
        place_numbers(chart, words_start - MARGIN);
    for (size_t i = series->numbers; i < series->stops; i++)
        longest = max_int(longest, text_width(series->stop[i].text.text));
    chart->upright = pitch < SLANTED_PITCH - 1 || longest > LONGEST_SLANTED * LETTER_WIDTH;
    chart->words_below = max_int(24, 14 + (chart->upright ? longest : longest * 2 / 3));
}

static void chart_open(struct chart *chart, const struct panel *panel)
{
    const struct strings *titles = &chart->series.titles;
    int widest = 0;

    *chart = (struct chart){.panel = panel};
    series_find(&chart->series, panel);
    chart->x = allocate(chart->series.stops, sizeof *chart->x);
    lay_out_axis(chart);
    chart->named = (int)min_size(titles->count, STYLES);
    for (int i = 0; i < chart->named; i++)
        widest = max_int(widest, text_width(titles->item[i]));
    chart->across = max_int(1, KEY_WIDTH / (KEY_SAMPLE + widest + 8));
    chart->rows = (chart->named + chart->across - 1) / chart->across;
}

static void chart_close(struct chart *chart)
{
    series_free(&chart->series);
    free(chart->x);
}

/* Of the middle of the key's row. */
static int depth_of(const struct chart *chart, int row)
{
    return chart->words_below + 34 + row * KEY_ROW;
}

int plot_lines_below(const struct panel *panel)
{
    struct chart chart;

    chart_open(&chart, panel);

    const int below = depth_of(&chart, chart.rows + (chart.series.titles.count > STYLES));

    chart_close(&chart);
    return below;
}

/* A label that would touch the one before it is left out, and its value gets a minor tick. */
static void write_axis(const struct chart *chart)
{
    const struct series *series = &chart->series;
    const struct panel *panel = chart->panel;
    double taken = -INFINITY;

    fputs("set xtics ('' -9)\n", panel->script);
    for (size_t i = 0; i < series->stops; i++) {
        const char *text = series->stop[i].text.text;
        const bool is_number = i < series->numbers;
        const double x = chart->x[i],
                     half = (is_number ? text_width(text) + 10 : LABEL_HEIGHT) / 2.0;
        const bool crowded = x - half < taken;

        fprintf(panel->script, "set xtics add ('' %f %d)\n", x, crowded);
        if (crowded)
            continue;
        taken = x + half;
        panel_label(panel, text, x, is_number ? -14 : -10,
                    is_number        ? "center"
                    : chart->upright ? "right rotate by 90"
                                     : "right rotate by 40");
    }
    if (*series->name.text)
        fprintf(panel->script, "set label '%s' at %s center noenhanced\n", series->name.text,
                panel_place(chart->values_end / 2, -chart->words_below - 12).text);
}

/* The shapes are open, so that lines that coincide all show. */
static struct phrase style_of(size_t line)
{
    static const int shapes[] = {6, 4, 1, 8, 2, 12};

    return phrase_of("pointtype %d pointsize 0.7 linecolor '%s'",
                     shapes[line % (sizeof shapes / sizeof *shapes)], palette(line));
}

static void write_key(const struct chart *chart)
{
    const struct panel *panel = chart->panel;
    const struct strings *titles = &chart->series.titles;
    const int left = 10 - FRAME_LEFT;

    for (int i = 0; i < chart->named; i++) {
        const int x = left + i / chart->rows * (KEY_WIDTH / chart->across),
                  y = -depth_of(chart, i % chart->rows);

        fprintf(panel->script,
                "set arrow from %s to %s nohead linewidth 1.6 linecolor '%s'\n"
                "set label '' at %s point %s\n",
                panel_place(x, y).text, panel_place(x + 24, y).text, palette((size_t)i),
                panel_place(x + 12, y).text, style_of((size_t)i).text);
        panel_label(panel, titles->item[i], x + KEY_SAMPLE, y, "left");
    }
    if (titles->count > STYLES)
        panel_label(panel,
                    phrase_of("%zu more lines repeat these styles.", titles->count - STYLES).text,
                    left, -depth_of(chart, chart->rows), "left");
}

/* Beside numbers, a word such as `none` has no slope to show: a blank line leaves it unjoined. */
static void write_data(const struct chart *chart, const struct scale *scale)
{
    const struct series *series = &chart->series;
    const struct panel *panel = chart->panel;

    for (size_t line = 0; line < series->titles.count; line++) {
        fprintf(panel->script, "$line%zu << END\n", line);
        for (size_t i = 0; i < series->values; i++)
            fprintf(panel->script, "%s%f %f\n", series->numbers && i >= series->numbers ? "\n" : "",
                    chart->x[i], series_height(series, panel, scale, line, i));
        fputs("END\n", panel->script);
    }
    fputs("$alone << END\n", panel->script);
    for (size_t i = series->values; i < series->stops; i++)
        fprintf(panel->script, "%f %f\n", chart->x[i],
                panel_height(panel, scale, (int)series->stop[i].source, panel->workload));
    fputs("NaN NaN\nEND\n", panel->script);
}

void plot_lines(const struct panel *panel)
{
    const struct scale scale = panel_begin(panel);
    struct chart chart;

    chart_open(&chart, panel);
    write_axis(&chart);
    write_key(&chart);
    write_data(&chart, &scale);
    fprintf(panel->script, "set xrange [0:%d]\nunset key\nplot %s", FRAME_WIDTH,
            scale.is_bias ? "0 linecolor '#8a93a0', " : "");
    for (size_t i = 0; i < chart.series.titles.count; i++)
        fprintf(panel->script, "$line%zu with linespoints linewidth 1.6 %s, ", i, style_of(i).text);
    fputs("$alone pointtype 7 pointsize 0.7 linecolor '" INK "'\n", panel->script);
    chart_close(&chart);
}
