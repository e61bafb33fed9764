/* The plots of a finished sweep, drawn by gnuplot as SVG: a panel for each workload. */
#ifndef SWEEP_FIGURE_H
#define SWEEP_FIGURE_H

#include "explore/sweep/table.h"

enum figure { FIGURE_COST, FIGURE_RMS, FIGURE_BIAS };

/* Each writes one svg element: a workload's panel, or all of the first figure, to stand alone. */
bool figure_draw_panel(const struct sweep *sweep, enum figure figure, size_t workload, FILE *svg,
                       struct message *error);
bool figure_draw_main(const struct sweep *sweep, FILE *svg, struct message *error);

#endif
