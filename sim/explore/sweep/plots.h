/* What a panel can show. */
#ifndef SWEEP_PLOTS_H
#define SWEEP_PLOTS_H

#include "explore/sweep/panel.h"

enum { PLOT_COST_BELOW = 100 }; /* pixels below the frame */

void plot_cost(const struct panel *panel);

/* Every figure but FIGURE_COST. The room that it needs below the frame depends on its words. */
int plot_lines_below(const struct panel *panel);
void plot_lines(const struct panel *panel);

#endif
