/* Whether a unit gives the result that a user saw. */
#ifndef DIFF_OBSERVED_H
#define DIFF_OBSERVED_H

#include "explore/diff/measure.h"
#include "explore/diff/side.h"

struct observed {
    struct tensor d;
    struct format cast; /* results are rounded to it, to nearest-even, before they are compared */
};

struct likeness {
    size_t differ;            /* in bits, but any NaN is as good as another */
    struct accuracy distance; /* from the observed values, in ulps of the narrower format */
    bool if_same_bytes;       /* it would match, had it been given the stored fp8 bytes */
};

/* `format` is that of raw bits in the file, and `cast` replaces the file's own; both may be NULL.
 */
bool observed_read(struct observed *observed, const char *path, const char *format,
                   const char *cast, const struct operands *operands, struct message *error);

double value_rounded(const struct format *format, double value, int mode);

/* `values` are results in the format `out`, and `seen` the observed values in the same places. */
struct likeness observed_liken(const struct observed *observed, const struct format *out,
                               const double *values, const double *seen, size_t count);

/* The value that an observed one stands for, beside results in the format `out`. */
double observed_value(const struct observed *observed, const struct format *out, double seen);

struct likeness observed_compare(const struct observed *observed, const struct side *side,
                                 const struct product *product, const double *values);

#endif
