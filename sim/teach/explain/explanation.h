/* A whole dot product: its inputs, its steps, and how far the result is from the exact answer. */
#ifndef EXPLAIN_EXPLANATION_H
#define EXPLAIN_EXPLANATION_H

#include "teach/explain/explain.h"
#include "teach/explain/steps.h"

struct explanation {
    const struct mfmasim_unit *unit;
    size_t k, blocks;
    uint64_t a[EXPLAIN_MAX_PRODUCTS], b[EXPLAIN_MAX_PRODUCTS];
    uint64_t c[EXPLAIN_MAX_PRODUCTS + 1]; /* before each block; the last is the result */
    uint8_t a_scales[EXPLAIN_MAX_PRODUCTS], b_scales[EXPLAIN_MAX_PRODUCTS];
    struct scales scales; /* points into those if the unit takes scales */
    bool converted;       /* taking another unit's values changed some */

    /* Each block's first step, `multiply`, lists its terms: from the exact product of the stored
     * patterns to the product that the unit made. */
    struct step_list steps;
    struct dyadic result, exact, error;
    int ulp; /* the exponent of the exact answer's last place in the result's format */
};

/* The patterns are in the formats of `source`, and are rounded to those of `target`, the unit to
 * explain. A scale that `target` has no place for is multiplied into its values. Returns NULL if k
 * is out of range. */
struct explanation *explanation_create(const struct mfmasim_unit *target,
                                       const struct mfmasim_unit *source, const struct dot *dot,
                                       struct message *error);

/* The text of explain_write and, unless `second` is NULL, its text and where the two part. */
void explanation_write(FILE *out, const struct explanation *first,
                       const struct explanation *second);

/* Accepts NULL. */
void explanation_destroy(struct explanation *explanation);

#endif
