/* The plots of a finished sweep, drawn by gnuplot as SVG. There is a panel for each kind of
 * workload, at its largest K. */
#ifndef SWEEP_FIGURE_H
#define SWEEP_FIGURE_H

#include "explore/sweep/panel.h"

static inline size_t figure_panels(const struct sweep *sweep)
{
    return sweep->workloads / sweep->ks;
}

/* Whether the sweep has anything to show in it. */
bool figure_applies(const struct sweep *sweep, enum figure figure);

/* Each writes one svg element: a panel, or all of the first figure that applies, to stand alone. */
bool figure_draw_panel(const struct sweep *sweep, enum figure figure, size_t index, FILE *svg,
                       struct message *error);
bool figure_draw_main(const struct sweep *sweep, FILE *svg, struct message *error);

#endif
