#include "explore/sweep/figure.h"

#include <math.h>
#include <stdlib.h>

#include "base/gnuplot.h"

const char *palette(size_t index)
{
    /* Okabe and Ito's, which the colour-blind can tell apart. */
    static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                          "#e69f00", "#56b4e9", "#7a7a7a"};

    return colours[index % (sizeof colours / sizeof *colours)];
}

/* Bias is drawn as a share of the RMS error: then chance alone gives every design as much. */
static double value_of(const struct panel *panel, enum column column, size_t point)
{
    const struct errors *errors = &panel->sweep->outcome[point].accuracy[panel->workload];

    if (!sweep_measured(panel->sweep, (int)point) || !isfinite(errors->rms))
        return NAN;
    return column == COLUMN_BIAS && errors->rms > 0 ? errors->bias / errors->rms : errors->rms;
}

static double height_of(const struct scale *scale, double value)
{
    const double linear_up_to = 0.03;

    if (value == 0)
        return scale->zero;
    return scale->column == COLUMN_BIAS ? asinh(value / linear_up_to) : log10(value);
}

double panel_height(const struct panel *panel, const struct scale *scale, int point)
{
    return point == NO_POINT ? NAN
                             : height_of(scale, value_of(panel, scale->column, (size_t)point));
}

/* An error of 0 gets a line of its own, below the logarithmic part. */
static struct scale write_rms_axis(const struct panel *panel)
{
    static const double fine[] = {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 0}, medium[] = {1, 2, 5, 0};
    static const double coarse[] = {1, 0};
    double low = NAN, high = NAN;
    bool has_zero = false;

    for (size_t i = 0; i < panel->sweep->space.points; i++) {
        const double value = value_of(panel, COLUMN_RMS, i);

        has_zero |= value == 0;
        low = value > 0 ? fmin(low, log10(value)) : low;
        high = value > 0 ? fmax(high, log10(value)) : high;
    }
    if (isnan(low))
        low = high = 0;

    const double margin = fmax(0.09 * (high - low), 0.1), decades = high - low + 2 * margin;
    const double *steps = decades > 3 ? coarse : decades > 1 ? medium : fine;
    const struct scale scale = {COLUMN_RMS, low - (has_zero ? 3 : 1) * margin, high + margin,
                                low - 2 * margin};

    fprintf(panel->script, "set ytics ('0' %f", scale.zero);
    for (int power = (int)floor(scale.low); power <= scale.high; power += 1 + (int)decades / 12) {
        for (const double *step = steps; *step > 0; step++) {
            const double height = power + log10(*step);

            if (height >= low - margin && abs(power) <= 3)
                fprintf(panel->script, ", '%g' %f", pow(10, height), height);
            else if (height >= low - margin)
                fprintf(panel->script, ", '%ge%d' %f", *step, power, height);
        }
    }
    fputs(")\n", panel->script);
    return scale;
}

/* The band is two standard errors of the mean to either side. */
static struct scale write_bias_axis(const struct panel *panel)
{
    static const int percents[] = {3, 10, 30, 100};
    const struct workload *workload = &panel->sweep->workload[panel->workload];
    struct scale scale = {.column = COLUMN_BIAS};
    const double chance = height_of(&scale, 2 / sqrt((double)(workload->m * workload->n)));

    scale.high = height_of(&scale, 1.4);
    scale.low = -scale.high;
    fputs("set ytics ('0' 0", panel->script);
    for (size_t i = 0; i < sizeof percents / sizeof *percents; i++) {
        const double height = height_of(&scale, percents[i] / 100.0);

        fprintf(panel->script, ", '+%d%%%%' %f, '-%d%%%%' %f", percents[i], height, percents[i],
                -height);
    }
    fprintf(panel->script,
            ")\nset object 1 rectangle from graph 0, first %f to graph 1, first %f back "
            "fillcolor '#8a93a0' fillstyle transparent solid 0.15 noborder\n",
            -chance, chance);
    return scale;
}

struct scale panel_begin(const struct panel *panel, enum column column, int below)
{
    const struct workload *workload = &panel->sweep->workload[panel->workload];
    const struct scale scale =
        column == COLUMN_BIAS ? write_bias_axis(panel) : write_rms_axis(panel);
    const double width = panel->width, height = panel->height;

    fprintf(panel->script,
            "unset label\n"
            "set lmargin at screen %f\nset rmargin at screen %f\n"
            "set bmargin at screen %f\nset tmargin at screen %f\n"
            "set label '{/:Bold %s}: %s, K = %zu' at screen %f, graph 1 offset 0,0.9\n"
            "set label '%s' at screen %f, graph 0.5 center rotate by 90\n"
            "set yrange [%f:%f]\n",
            (panel->left + FRAME_LEFT) / width, (panel->left + PANEL_WIDTH - FRAME_RIGHT) / width,
            (panel->bottom + below) / height, (panel->bottom + PANEL_HEIGHT - FRAME_TOP) / height,
            workload_names[workload->kind], workload_summaries[workload->kind], workload->k,
            (panel->left + 10) / width, column == COLUMN_BIAS ? "bias / RMS error" : "RMS error",
            (panel->left + 16) / width, scale.low, scale.high);
    return scale;
}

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
