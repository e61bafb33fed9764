/* Where and why two units disagree on a product. */
#ifndef DIFF_DIFF_H
#define DIFF_DIFF_H

#include "explore/diff/fit.h"
#include "explore/diff/remedy.h"

struct side_report {
    struct accuracy accuracy;
    mfmasim_changes changes[3]; /* of A, B and C */
    struct likeness likeness;   /* to the observed result, of the side as it was given */
    struct fit fit;
    uint64_t worst_bits;
    char *worst_vector; /* the lines of a vector file; NULL if a row cannot be that long */
};

struct diff {
    struct side sides[2];
    struct product product;
    struct observed observed; /* d.data is NULL if there is none */
    uint64_t seed;

    struct side_report report[2];
    struct disagreement disagreement;
    size_t undefined; /* elements without an exact value */

    /* Only if some elements differ: */
    size_t sample_rows, sample_cols;
    struct findings findings;
    struct remedy remedy;
};

/* Start from all zeros but for `sides`, the stored part of `product`, `observed` and `seed`. */
void diff_analyse(struct diff *diff);

void diff_free(struct diff *diff);

#endif
