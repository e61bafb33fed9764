/* A part of a product that is small enough for the scalar model and for many experiments.
 *
 * The sample is the rows and columns through the worst element and through random differing
 * ones, chosen by --seed. It leans toward trouble on purpose. */
#ifndef DIFF_SAMPLE_H
#define DIFF_SAMPLE_H

#include "explore/diff/product.h"

struct sampling {
    size_t elements;     /* at most */
    const double *x, *y; /* two results of the whole product */
    size_t worst;
    uint64_t seed;
};

/* All of a small product. Of a large one: the rows and columns of the worst element, then those of
 * random elements where x and y differ, then the first of the others. Returns the sample's part of
 * y, for the caller to free. */
double *sample_take(struct product *sample, const struct product *whole,
                    const struct sampling *how);

#endif
