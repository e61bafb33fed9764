/* SplitMix64, with the few kinds of draw that the generators need.
 *
 * C leaves the order of a call's arguments open, so no call takes two draws as arguments:
 * a seed must give the same cases with every compiler. */
#ifndef ORACLE_RNG_H
#define ORACLE_RNG_H

#include <stdbool.h>
#include <stdint.h>

struct rng {
    uint64_t state;
};

static inline uint64_t rng_bits(struct rng *rng)
{
    uint64_t z = rng->state += UINT64_C(0x9e3779b97f4a7c15);

    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

/* From `low` to `high`, both included. */
static inline int rng_between(struct rng *rng, int low, int high)
{
    return low + (int)(rng_bits(rng) % (uint64_t)(high - low + 1));
}

static inline bool rng_one_in(struct rng *rng, int n)
{
    return rng_between(rng, 1, n) == 1;
}

/* Like rng_between, but one draw in four is an end of the range. */
static inline int rng_favouring_ends(struct rng *rng, int low, int high)
{
    if (rng_one_in(rng, 4))
        return rng_one_in(rng, 2) ? low : high;
    return rng_between(rng, low, high);
}

#define RNG_PICK(rng, array) ((array)[rng_bits(rng) % (sizeof(array) / sizeof *(array))])

#endif
