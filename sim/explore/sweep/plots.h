/* What a panel can show. */
#ifndef SWEEP_PLOTS_H
#define SWEEP_PLOTS_H

#include "explore/sweep/panel.h"

/* Whether the plot of cost shows the point's number: all of a few, or those on the front. */
bool plot_numbers(const struct sweep *sweep, size_t point, size_t workload);

void plot_cost(const struct panel *panel);
void plot_keys(const struct panel *panel, enum column column);

#endif
