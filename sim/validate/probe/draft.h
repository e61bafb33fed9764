/* A row in the making, written term by term from signs and exponents. */
#ifndef PROBE_DRAFT_H
#define PROBE_DRAFT_H

#include "cosim/stimulus/cases.h"
#include "engines/subject.h"

#define ONE_AND_A_HALF (UINT64_C(1) << 63) /* as a left-aligned fraction */

struct draft {
    struct scene scene; /* for its unit, its moulds and its random numbers */
    uint64_t *a, *b;    /* the scene's room for a case */
    struct query row;

    int least, most; /* exponents of the smallest and the largest power of two among products */
};

/* The draft keeps a pointer to `unit`, and must not be moved. */
void draft_init(struct draft *draft, const struct mfmasim_unit *unit, uint64_t seed);

/* Starts a row of k products, all +0 like its c. */
void draft_clear(struct draft *draft, int k);

/* Sets product i as near to +-1.fraction_a * 1.fraction_b * 2^exp as the formats allow, with
 * factors of like size. */
void draft_product(struct draft *draft, int i, bool negative, int exp, uint64_t fraction_a,
                   uint64_t fraction_b);

void draft_c(struct draft *draft, bool negative, int exp, uint64_t fraction);

#endif
