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
    uint32_t row, col; /* of the element, if it is part of a matrix product */
};

/* The part of one that a unit takes on a clock: unit->block patterns each of a and b. */
struct block {
    const uint64_t *a, *b;
    uint64_t c;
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

#endif
