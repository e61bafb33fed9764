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
