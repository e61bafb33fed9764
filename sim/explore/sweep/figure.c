#include "explore/sweep/figure.h"

#include "base/gnuplot.h"
#include "explore/sweep/plots.h"

/* Panels for `count` workloads from `first` on, and below them the lines of a caption. */
struct picture {
    const struct sweep *sweep;
    enum figure figure;
    size_t first, count;
    struct strings caption;
};

static void write_script(const void *context, FILE *script)
{
    const struct picture *picture = context;
    const int line_height = 17, lines = (int)picture->caption.count;
    const int count = (int)picture->count, across = min_int(count, 2), down = (count + 1) / 2;
    struct panel panel = {.sweep = picture->sweep,
                          .script = script,
                          .width = across * PANEL_WIDTH,
                          .height = down * PANEL_HEIGHT + (lines ? lines + 1 : 0) * line_height};

    fprintf(script,
            "set encoding utf8\n"
            "set terminal svg size %d,%d dynamic font 'sans-serif,13' "
            "background 'white'\n"
            "set output 'product'\n"
            "set border 3 linecolor '#8a93a0'\n"
            "set tics nomirror out scale 0.4 textcolor '#4a5462' font ',12'\n"
            "set grid linetype 1 linecolor '#e8ebef'\n"
            "set key noenhanced\n"
            "set multiplot\n",
            panel.width, panel.height);
    for (int i = 0; i < count; i++) {
        panel.workload = picture->first + (size_t)i;
        panel.left = i % across * PANEL_WIDTH;
        panel.bottom = panel.height - (1 + i / across) * PANEL_HEIGHT;
        if (picture->figure == FIGURE_COST)
            plot_cost(&panel);
        else
            plot_keys(&panel, picture->figure == FIGURE_RMS ? COLUMN_RMS : COLUMN_BIAS);
    }
    fputs("unset label\n", script);
    for (int i = 0; i < lines; i++)
        fprintf(script, "set label '%s' at screen %f,%f noenhanced font ',12'\n",
                picture->caption.item[i], 10.0 / panel.width,
                (lines - i - 0.2) * line_height / panel.height);
    if (lines) /* labels appear only with a plot */
        fputs("unset border; unset tics; unset xlabel; unset key; plot '+' using (NaN):(NaN)\n",
              script);
    fputs("unset multiplot\n", script);
}

bool figure_draw_panel(const struct sweep *sweep, enum figure figure, size_t workload, FILE *svg,
                       struct message *error)
{
    return gnuplot_draw(write_script, &(struct picture){sweep, figure, workload, 1, {0}}, svg,
                        error);
}

/* With no table beside it, the caption says what the numbers stand for. */
bool figure_draw_main(const struct sweep *sweep, FILE *svg, struct message *error)
{
    const size_t most_lines = 40;
    struct picture picture = {
        sweep, sweep->flow ? FIGURE_COST : FIGURE_RMS, 0, sweep->workloads, {0}};

    strings_add(&picture.caption,
                "Errors are in units of 2^-24 times the sum of the magnitudes of the terms.");
    for (size_t i = 0; i < sweep->space.points && picture.caption.count < most_lines; i++) {
        bool numbered = !sweep->flow && !sweep->space.axes && !sweep->space.point[i].gpu;

        for (size_t at = 0; sweep->flow && at < sweep->workloads; at++)
            numbered |= plot_numbers(sweep, i, at);
        if (numbered)
            strings_add(&picture.caption, "%zu: %s", i + 1, sweep->space.point[i].unit.name);
    }

    const bool ok = gnuplot_draw(write_script, &picture, svg, error);

    strings_free(&picture.caption);
    return ok;
}
