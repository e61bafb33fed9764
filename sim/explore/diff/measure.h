/* How far results are from each other, and from the exact product. */
#ifndef DIFF_MEASURE_H
#define DIFF_MEASURE_H

#include <math.h>

#include "explore/diff/product.h"

/* The figures cover the `measured` elements, where both the result and the reference are finite. */
struct accuracy {
    size_t measured, nans, infinities;
    size_t missed_zeros; /* not 0 where the reference is; zero has no ulp, so not in worst_ulps */
    double norm;         /* of the errors, over that of the reference */
    double worst_ulps;
    double bias_ulps;      /* the sum of the errors over the sum of the ulps */
    double magnitude_ulps; /* the same, with errors away from zero positive */
};

struct disagreement {
    size_t differ;                /* in value */
    size_t zero_signs, nan_pairs; /* not among them: +0 against -0, and NaN on both sides */
    size_t worst;                 /* the element with the largest gap */
    double gap;                   /* the mean of |x - y| over the size of each element's terms */
};

static inline bool same_value(long double x, long double y)
{
    return x == y || (isnan(x) && isnan(y));
}

struct disagreement disagreement_of(const struct product *product, const double *x,
                                    const double *y);

/* The mean gap to the exact product. */
double gap_to_exact(const struct product *product, const double *values);

struct accuracy accuracy_of(const double *values, const long double *reference, size_t count,
                            const struct format *format);

#endif
