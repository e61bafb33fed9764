#include "explore/sweep/figure.h"

#include "base/gnuplot.h"
#include "explore/sweep/plots.h"

/* `count` panels from `first` on, and below them a caption, unless that is NULL. */
struct picture {
    const struct sweep *sweep;
    enum figure figure;
    size_t first, count;
    const char *caption;
};

static void write_script(const void *context, FILE *script)
{
    const struct picture *picture = context;
    const size_t ks = picture->sweep->ks;
    const int count = (int)picture->count, across = min_int(count, 2), down = (count + 1) / 2;
    struct panel panel = {
        .sweep = picture->sweep, .figure = picture->figure, .workload = ks - 1, .script = script};
    const int below = picture->figure == FIGURE_COST ? PLOT_COST_BELOW : plot_lines_below(&panel);
    const int panel_height = FRAME_TOP + FRAME_HEIGHT + below;

    panel.width = across * PANEL_WIDTH;
    panel.height = down * panel_height + (picture->caption ? 30 : 0);
    fprintf(script,
            "set encoding utf8\n"
            "set terminal svg size %d,%d dynamic font 'sans-serif,13' "
            "background 'white'\n"
            "set output 'product'\n"
            "set border 3 linecolor '#8a93a0'\n"
            "set tics nomirror out scale 0.4,0.4 textcolor '#4a5462' font ',12'\n"
            "set grid linetype 1 linecolor '#e8ebef'\n"
            "set key noenhanced\n"
            "set multiplot\n",
            panel.width, panel.height);
    for (int i = 0; i < count; i++) {
        panel.workload = (picture->first + (size_t)i + 1) * ks - 1;
        panel.left = i % across * PANEL_WIDTH + FRAME_LEFT;
        panel.bottom = panel.height - (1 + i / across) * panel_height + below;
        (picture->figure == FIGURE_COST ? plot_cost : plot_lines)(&panel);
    }
    if (picture->caption) /* labels appear only with a plot */
        fprintf(script,
                "unset label; unset arrow; unset border; unset tics; unset xlabel; unset key\n"
                "set label '%s' at screen %f,%f noenhanced font ',12'\n"
                "plot '+' using (NaN):(NaN)\n",
                picture->caption, 10.0 / panel.width, 14.0 / panel.height);
    fputs("unset multiplot\n", script);
}

bool figure_applies(const struct sweep *sweep, enum figure figure)
{
    bool priced = false;

    for (size_t i = 0; i < sweep->space.points; i++)
        priced |= sweep->outcome[i].priced;
    switch (figure) {
    case FIGURE_COST:
        return priced;
    case FIGURE_LENGTH:
        return sweep->ks > 1;
    case FIGURE_RMS:
        return !priced || sweep->space.axes;
    default:
        return true;
    }
}

bool figure_draw_panel(const struct sweep *sweep, enum figure figure, size_t index, FILE *svg,
                       struct message *error)
{
    return gnuplot_draw(write_script, &(struct picture){sweep, figure, index, 1, NULL}, svg, error);
}

bool figure_draw_main(const struct sweep *sweep, FILE *svg, struct message *error)
{
    struct picture picture = {
        sweep, FIGURE_COST, 0, figure_panels(sweep),
        "Errors are in units of 2^-24 times the sum of the magnitudes of the terms."};

    while (!figure_applies(sweep, picture.figure))
        picture.figure++;
    return gnuplot_draw(write_script, &picture, svg, error);
}
