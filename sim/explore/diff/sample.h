/* A part of a product that is small enough for the scalar model and for many experiments. */
#ifndef DIFF_SAMPLE_H
#define DIFF_SAMPLE_H

#include "explore/diff/product.h"

/* All of a small product. Of a large one: the rows and columns of the worst element, then those of
 * random elements where x and y differ, then the first of the others. */
void sample_take(struct product *sample, const struct product *whole, const double *x,
                 const double *y, size_t worst, uint64_t seed);

#endif
