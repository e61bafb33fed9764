/* All that diff finds out, and the two ways to print it. */
#ifndef CLI_DIFF_H
#define CLI_DIFF_H

#include "explore/diff/observed.h"
#include "explore/diff/remedy.h"

struct side_report {
    struct accuracy accuracy;
    mfmasim_changes changes[3]; /* of A, B and C */
    struct likeness likeness;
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

void diff_print_text(const struct diff *diff);
void diff_print_json(const struct diff *diff);

#endif
