/* How far a unit's results lie from the exact dot products of its own inputs. */
#ifndef SWEEP_ACCURACY_H
#define SWEEP_ACCURACY_H

#include "explore/sweep/workload.h"

/* An error counts in units of 2^-24 * (|c| + sum of |a * b|), whatever the unit. A result that is
 * not finite makes the sizes infinite, and the means NaN. */
struct errors {
    double rms, worst, bias;
    double toward_zero; /* the mean, with a loss of magnitude counted as positive */
    double total_rms;   /* against the inputs as they were before their conversion */
    double correct;     /* the share that equal the exact sum rounded to nearest-even in `out` */
    mfmasim_changes changes[3]; /* what the conversion did to A, B and C */
};

/* A workload in some formats, with its exact results. They cost more than a unit's do, so they are
 * kept for the next unit of the same formats. Start from all zeros, and keep to one workload. */
struct reference {
    struct tensor a, b, c; /* b is transposed */
    struct operand_scales scales[2];
    int scale_block;
    struct format out; /* the unit's; c has that of the results */
    mfmasim_changes changes[3];
    struct exact *exact, *unrounded;
};

/* `mode` rounds the inputs; those beyond a format's range become its largest number. */
struct errors errors_of(const struct mfmasim_unit *unit, const struct workload *workload, int mode,
                        struct reference *reference);

void reference_free(struct reference *reference);

#endif
