/* One plot of a figure: its frame and its vertical axis. Sizes are in pixels. */
#ifndef SWEEP_PANEL_H
#define SWEEP_PANEL_H

#include <stdio.h>

#include "explore/sweep/sweep.h"

enum {
    PANEL_WIDTH = 560,
    FRAME_LEFT = 80,
    FRAME_TOP = 36,
    FRAME_WIDTH = PANEL_WIDTH - FRAME_LEFT - 18,
    FRAME_HEIGHT = 320,
    LETTER_WIDTH = 7, /* of a label, with some to spare */
    LABEL_HEIGHT = 14,
};

/* Error against cost, and against K; error and bias against a key. */
enum figure { FIGURE_COST, FIGURE_LENGTH, FIGURE_RMS, FIGURE_BIAS, FIGURES };

#define INK "#1c2430"

struct panel {
    const struct sweep *sweep;
    enum figure figure;
    size_t workload; /* for FIGURE_LENGTH, the last of its kind */
    FILE *script;
    int left, bottom;  /* the corner of its frame in the picture */
    int width, height; /* of the picture */
};

/* The vertical axis. A height is a logarithm, or for bias one that turns linear around 0. */
struct scale {
    bool is_bias;
    double low, high; /* the ends, as heights */
    double zero;      /* the height of 0 */
};

/* Sets the frame, with its title and vertical axis. */
struct scale panel_begin(const struct panel *panel);

/* NaN, which gnuplot leaves out, for a point that has no finite value. */
double panel_height(const struct panel *panel, const struct scale *scale, int point,
                    size_t workload);

/* A place as gnuplot names it, from pixels that count from the frame's corner. */
struct phrase panel_place(double x, double y);

/* `style` is gnuplot's, such as "center". */
void panel_label(const struct panel *panel, const char *text, double x, double y,
                 const char *style);

const char *palette(size_t index);

#endif
