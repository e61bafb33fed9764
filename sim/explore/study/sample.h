/* A random product of the multiword experiment, and the error of a result for it. */
#ifndef STUDY_SAMPLE_H
#define STUDY_SAMPLE_H

#include <stddef.h>

#include "explore/study/twister.h"

enum { SIDE = 10 }; /* A is SIDE x n, and B is n x SIDE */

/* A line is a row of A or a column of B. Its element k is value[k * SIDE + line]. */
struct factor {
    size_t n;
    double *value;
    double largest[SIDE]; /* magnitude in each line */
};

struct sample {
    struct factor a, b;
    double product[SIDE][SIDE];
    double norms; /* the product of A's and B's infinity norms */
};

static inline uint64_t sample_draws(size_t n)
{
    return 4 * SIDE * (uint64_t)n;
}

void sample_draw(struct sample *sample, size_t n, struct twister *twister);
void sample_free(struct sample *sample);

/* The normwise error of `result`, which is SIDE x SIDE in row-major order. */
double sample_error(const struct sample *sample, const double *result);

#endif
