/* What a unit takes, as values that are passed whole. A member that is left 0 has no effect, so
 * these can gain operands without a change to the code that only hands them on. */
#ifndef ARITH_BLOCK_H
#define ARITH_BLOCK_H

#include <math.h>

#include "tables/unit.h"

/* A scale is an E8M0 byte s, worth 2^(s - SCALE_ONE). */
enum { SCALE_ONE = 0x7f, SCALE_NAN = 0xff };

/* A scale of a and one of b for each `span` products, which is the unit's scale_block. A side that
 * is NULL has SCALE_ONE throughout. */
struct scales {
    const uint8_t *a, *b;
    size_t span;
};

/* How many a side has for `k` products. */
static inline size_t scales_count(struct scales scales, size_t k)
{
    return scales.span ? (k + scales.span - 1) / scales.span : 0;
}

/* Those from the one that covers product `first`. */
static inline struct scales scales_from(struct scales scales, size_t first)
{
    const size_t index = scales.span ? first / scales.span : 0;

    return (struct scales){scales.a ? scales.a + index : NULL, scales.b ? scales.b + index : NULL,
                           scales.span};
}

static inline uint8_t scale_at(const uint8_t *side, size_t index)
{
    return side ? side[index] : SCALE_ONE;
}

/* The scale of a side that covers product `index`. */
static inline uint8_t scale_over(struct scales scales, const uint8_t *side, size_t index)
{
    return side && scales.span ? side[index / scales.span] : SCALE_ONE;
}

static inline double scale_value(uint8_t scale)
{
    return scale == SCALE_NAN ? NAN : ldexp(1, scale - SCALE_ONE);
}

/* c + a[0] * b[0] + ... + a[k - 1] * b[k - 1]. No pattern is wider than its format. */
struct dot {
    const uint64_t *a, *b;
    size_t k;
    uint64_t c;
    uint32_t row, col;    /* of the element, if it is part of a matrix product */
    uint32_t first_block; /* its number in the whole row, if this is a later slice */
    struct scales scales;
};

/* The part of one that a unit takes on a clock: unit->block patterns each of a and b. */
struct block {
    const uint64_t *a, *b;
    uint64_t c;
    uint64_t random;         /* as the port random_i: the block's own bits, then the promotion's */
    const struct held *held; /* what the `fixed` family has in place of c; NULL if it is empty */
    struct scales scales;    /* the first of each side covers the whole block */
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
    const struct scales scales = scales_from(dot->scales, first);

    if (left >= size)
        return (struct block){dot->a + first, dot->b + first, c, .scales = scales};
    for (size_t i = 0; i < size; i++) {
        spare->a[i] = i < left ? dot->a[first + i] : 0;
        spare->b[i] = i < left ? dot->b[first + i] : 0;
    }
    return (struct block){spare->a, spare->b, c, .scales = scales};
}

/* The places that a row of `k` products takes in the order in which the unit adds them. */
static inline size_t ordered_length(const struct mfmasim_unit *unit, size_t k)
{
    return unit->order == ORDER_PAIRS ? (k + PAIRS_SPAN - 1) / PAIRS_SPAN * PAIRS_SPAN : k;
}

/* The product that stands at `place` of that order. Past the row's end it is +0. */
static inline size_t ordered_product(const struct mfmasim_unit *unit, size_t place)
{
    const size_t half = PAIRS_SPAN / 2, within = place % half;

    if (unit->order == ORDER_RISING)
        return place;
    return place - place % PAIRS_SPAN + within / 2 * 4 + place / half % 2 * 2 + within % 2;
}

/* As block_at, where `first` is a place of that order. */
static inline struct block ordered_block_at(const struct mfmasim_unit *unit, const struct dot *dot,
                                            size_t first, uint64_t c, struct spare_block *spare)
{
    if (unit->order == ORDER_RISING)
        return block_at(dot, (size_t)unit->block, first, c, spare);
    for (size_t i = 0; i < (size_t)unit->block; i++) {
        const size_t k = ordered_product(unit, first + i);

        spare->a[i] = k < dot->k ? dot->a[k] : 0;
        spare->b[i] = k < dot->k ? dot->b[k] : 0;
    }
    return (struct block){spare->a, spare->b, c, .scales = scales_from(dot->scales, first)};
}

static inline struct dot block_as_dot(struct block block, size_t size)
{
    return (struct dot){block.a, block.b, size, block.c, .scales = block.scales};
}

/* The finaliser of Appleby's MurmurHash3, in place, on a uint32_t or a vector of them. */
#define MIX(h)                                                                                     \
    ((h) = ((h) ^ (h) >> 16) * 0x85ebca6b, (h) = ((h) ^ (h) >> 13) * 0xc2b2ae35, (h) ^= (h) >> 16)
#define GOLDEN_RATIO UINT32_C(0x9e3779b9)

/* A random_key is the MIX of this plus the column. */
uint32_t random_row_key(const struct mfmasim_unit *unit, uint32_t row);

/* What a row's random bits come from: the seed and the element's place. */
uint32_t random_key(const struct mfmasim_unit *unit, uint32_t row, uint32_t col);

/* The `random` of a row's block `number`; 0 unless the unit rounds stochastically. */
uint64_t block_random(const struct mfmasim_unit *unit, uint32_t key, uint32_t number);

#endif
