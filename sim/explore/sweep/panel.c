#include "explore/sweep/panel.h"

#include <math.h>
#include <stdlib.h>

const char *palette(size_t index)
{
    /* Okabe and Ito's, which the colour-blind can tell apart. */
    static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                          "#e69f00", "#56b4e9", "#7a7a7a"};

    return colours[index % (sizeof colours / sizeof *colours)];
}

/* Bias is drawn as a share of the RMS error: then chance alone gives every design as much. */
static double value_of(const struct panel *panel, size_t point, size_t workload)
{
    const struct errors *errors = &panel->sweep->outcome[point].accuracy[workload];

    if (!sweep_measured(panel->sweep, (int)point) || !isfinite(errors->rms))
        return NAN;
    return panel->figure == FIGURE_BIAS && errors->rms > 0 ? errors->bias / errors->rms
                                                           : errors->rms;
}

static double height_of(const struct scale *scale, double value)
{
    const double linear_up_to = 0.03;

    if (value == 0)
        return scale->zero;
    return scale->is_bias ? asinh(value / linear_up_to) : log10(value);
}

double panel_height(const struct panel *panel, const struct scale *scale, int point,
                    size_t workload)
{
    return point == NO_POINT ? NAN : height_of(scale, value_of(panel, (size_t)point, workload));
}

/* An error of 0 gets a line of its own, below the logarithmic part. */
static struct scale write_rms_axis(const struct panel *panel)
{
    static const double fine[] = {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 0}, medium[] = {1, 2, 5, 0};
    static const double coarse[] = {1, 0};
    const size_t ks = panel->figure == FIGURE_LENGTH ? panel->sweep->ks : 1;
    double low = NAN, high = NAN;
    bool has_zero = false;

    for (size_t i = 0; i < panel->sweep->space.points * ks; i++) {
        const double value = value_of(panel, i / ks, panel->workload - i % ks);

        if (panel->figure == FIGURE_COST && !panel->sweep->outcome[i].priced)
            continue;
        has_zero |= value == 0;
        low = value > 0 ? fmin(low, log10(value)) : low;
        high = value > 0 ? fmax(high, log10(value)) : high;
    }
    if (isnan(low))
        low = high = 0;

    const double margin = fmax(0.09 * (high - low), 0.1), decades = high - low + 2 * margin;
    const double *steps = decades > 3 ? coarse : decades > 1 ? medium : fine;
    const struct scale scale = {false, low - (has_zero ? 3 : 1) * margin, high + margin,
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
    struct scale scale = {.is_bias = true};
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

struct phrase panel_place(double x, double y)
{
    return phrase_of("graph %f,%f", x / FRAME_WIDTH, y / FRAME_HEIGHT);
}

void panel_label(const struct panel *panel, const char *text, double x, double y, const char *style)
{
    fprintf(panel->script, "set label '%s' at %s front noenhanced font ',11' %s\n", text,
            panel_place(x, y).text, style);
}

struct scale panel_begin(const struct panel *panel)
{
    const struct workload *workload = &panel->sweep->workload[panel->workload];
    const struct scale scale =
        panel->figure == FIGURE_BIAS ? write_bias_axis(panel) : write_rms_axis(panel);
    const double width = panel->width, height = panel->height;

    fprintf(panel->script,
            "unset label\nunset arrow\n"
            "set lmargin at screen %f\nset rmargin at screen %f\n"
            "set bmargin at screen %f\nset tmargin at screen %f\n"
            "set label '{/:Bold %s}: %s%s' at %s\n"
            "set label '%s' at %s center rotate by 90\n"
            "set yrange [%f:%f]\n",
            panel->left / width, (panel->left + FRAME_WIDTH) / width, panel->bottom / height,
            (panel->bottom + FRAME_HEIGHT) / height, workload_names[workload->kind],
            workload_summaries[workload->kind],
            panel->figure == FIGURE_LENGTH ? "" : phrase_of(", K = %zu", workload->k).text,
            panel_place(10 - FRAME_LEFT, FRAME_HEIGHT + 19).text,
            scale.is_bias ? "bias / RMS error" : "RMS error",
            panel_place(16 - FRAME_LEFT, FRAME_HEIGHT / 2.0).text, scale.low, scale.high);
    return scale;
}
