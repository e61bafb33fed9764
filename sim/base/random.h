/* Random numbers that depend on a seed, a purpose and a case number, and on nothing else.
 * Draw once in an expression: compilers order its operands and arguments differently. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#define R123_USE_SSE 0 /* unused, and its headers take a second to parse */
#include <Random123/philox.h>

#include "arith/term.h"

enum purpose { FOR_OPERANDS, FOR_TRAFFIC, FOR_VARIATIONS };

struct random {
    uint64_t state;
};

/* Philox gives each case its own start; a cheaper generator, SplitMix64, goes on from there. */
static inline struct random random_start(uint64_t seed, enum purpose purpose, uint64_t number)
{
    const philox2x64_ctr_t counter = {{number, purpose}};
    const philox2x64_key_t key = {{seed}};

    return (struct random){philox2x64(counter, key).v[0]};
}

static inline uint64_t random_bits(struct random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);

    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* Maps 16 random bits onto low..high. */
static inline int scale_between(uint64_t bits, int low, int high)
{
    return low + (int)(((bits & 0xffff) * (uint64_t)(high - low + 1)) >> 16);
}

static inline int random_between(struct random *random, int low, int high)
{
    return scale_between(random_bits(random), low, high);
}

static inline bool random_one_in(struct random *random, int n)
{
    return random_between(random, 1, n) == 1;
}

#endif
