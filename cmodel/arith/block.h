/* What a unit takes, as values that are passed whole. A member that is left 0 has no effect, so
 * these can gain operands without a change to the code that only hands them on. */
#ifndef ARITH_BLOCK_H
#define ARITH_BLOCK_H

#include "tables/unit.h"

/* c + a[0] * b[0] + ... + a[k - 1] * b[k - 1]. No pattern is wider than its format. */
struct dot {
    const uint64_t *a, *b;
    size_t k;
    uint64_t c;
    uint32_t row, col;    /* of the element, if it is part of a matrix product */
    uint32_t first_block; /* its number in the whole row, if this is a later slice */
};

/* The part of one that a unit takes on a clock: unit->block patterns each of a and b. */
struct block {
    const uint64_t *a, *b;
    uint64_t c;
    uint64_t random;         /* as the port random_i: the block's own bits, then the promotion's */
    const struct held *held; /* what the `fixed` family has in place of c; NULL if it is empty */
};

/* Room for a short last block, filled up with +0. */
struct spare_block {
    uint64_t a[MAX_BLOCK], b[MAX_BLOCK];
};

/* The `size` products from `first` on, with this `c`. The block may point into `spare`. */
static inline struct block block_at(const struct dot *dot, size_t size, size_t first, uint64_t c,
                                    struct spare_block *spare)
{
    const size_t left = dot->k - first;

    if (left >= size)
        return (struct block){dot->a + first, dot->b + first, c};
    for (size_t i = 0; i < size; i++) {
        spare->a[i] = i < left ? dot->a[first + i] : 0;
        spare->b[i] = i < left ? dot->b[first + i] : 0;
    }
    return (struct block){spare->a, spare->b, c};
}

static inline struct dot block_as_dot(struct block block, size_t size)
{
    return (struct dot){block.a, block.b, size, block.c};
}

/* What a row's random bits come from: the seed and the element's place. */
uint32_t random_key(const struct mfmasim_unit *unit, uint32_t row, uint32_t col);

/* The `random` of a row's block `number`; 0 unless the unit rounds stochastically. */
uint64_t block_random(const struct mfmasim_unit *unit, uint32_t key, uint32_t number);

#endif
