/* The lines of a plot against K, or against the key with the most values. */
#ifndef SWEEP_SERIES_H
#define SWEEP_SERIES_H

#include "explore/sweep/panel.h"

/* A value on the horizontal axis, or a point that stands alone. */
struct stop {
    struct phrase text;
    double number; /* NaN for a word */
    size_t source; /* the index of the axis's value, the workload, or the lone point */
};

struct series {
    struct phrase name;            /* of the horizontal axis; empty if nothing is varied */
    const struct axis *axis;       /* NULL if nothing is varied, and against K */
    struct stop *stop;             /* rising numbers, then words, then the lone points */
    size_t numbers, values, stops; /* where each of those three ends */
    size_t *line;                  /* a cell of each, or against K its point */
    struct strings titles;         /* one for each line */
};

void series_find(struct series *series, const struct panel *panel);
void series_free(struct series *series);

/* Where a line passes one of the values; NaN if it does not. */
double series_height(const struct series *series, const struct panel *panel,
                     const struct scale *scale, size_t line, size_t stop);

#endif
