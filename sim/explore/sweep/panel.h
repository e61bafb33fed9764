/* One plot of a figure: its frame and its vertical axis. Sizes are in pixels. */
#ifndef SWEEP_PANEL_H
#define SWEEP_PANEL_H

#include "explore/sweep/table.h"

enum { PANEL_WIDTH = 560, PANEL_HEIGHT = 440, FRAME_LEFT = 80, FRAME_RIGHT = 18, FRAME_TOP = 36 };

#define INK "#1c2430"

struct panel {
    const struct sweep *sweep;
    size_t workload;
    FILE *script;
    int left, bottom;  /* its corner in the picture */
    int width, height; /* of the picture */
};

/* The vertical axis. A height is a logarithm, or for bias one that turns linear around 0. */
struct scale {
    enum column column; /* COLUMN_RMS or COLUMN_BIAS */
    double low, high;   /* the ends, as heights */
    double zero;        /* the height of 0 */
};

/* Sets the frame, `below` pixels above the panel's edge, with its title and vertical axis. */
struct scale panel_begin(const struct panel *panel, enum column column, int below);

/* NaN, which gnuplot leaves out, for a point that has no finite value. */
double panel_height(const struct panel *panel, const struct scale *scale, int point);

const char *palette(size_t index);

#endif
