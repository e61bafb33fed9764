/* The scenarios that fill one block. */
#ifndef STIMULUS_SCENARIO_H
#define STIMULUS_SCENARIO_H

#include "cosim/stimulus/operand.h"
#include "tables/unit.h"

enum { CASE_BLOCKS = 4, LONGEST_CASE = CASE_BLOCKS * MAX_BLOCK };

struct scene {
    const struct mfmasim_unit *unit;
    struct mould mould_a, mould_b, mould_c;
    uint64_t seed;
    int any_length_one_in, shortest, longest; /* the other cases are one block */

    struct random random;
    int centre; /* an exponent that both products and `out` can have, if there is one */

    /* The block's scales add `lift` to each product's exponent. mould_a's range moves with it, so a
     * scenario places the products where it wants them after scaling. */
    int lift;
    uint8_t scale_a, scale_b;

    uint64_t *a, *b, c; /* a block of the case */
    uint64_t case_a[LONGEST_CASE], case_b[LONGEST_CASE];
    uint8_t case_scales_a[LONGEST_CASE], case_scales_b[LONGEST_CASE];
};

/* Picks a scenario, which sets a block of `a` and `b`, and `c`. */
void scenario_play(struct scene *scene);

#endif
