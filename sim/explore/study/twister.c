#include "explore/study/twister.h"

enum { LAG = 397, LAST = TWISTER_WORDS - 1 };

void twister_seed(struct twister *twister, uint32_t seed)
{
    for (uint32_t i = 0; i < TWISTER_WORDS; i++) {
        twister->state[i] = seed;
        seed = 1812433253U * (seed ^ seed >> 30) + i + 1;
    }
    twister->used = TWISTER_WORDS;
}

static inline uint32_t mix(uint32_t word, uint32_t next, uint32_t lagged)
{
    return lagged ^ ((word & 0x80000000U) | (next & 0x7fffffffU)) >> 1 ^
           (-(next & 1) & 0x9908b0dfU);
}

/* Split where the indices wrap, so that the loops vectorise. */
static void twist(uint32_t *state)
{
    for (int i = 0; i < TWISTER_WORDS - LAG; i++)
        state[i] = mix(state[i], state[i + 1], state[i + LAG]);
    for (int i = TWISTER_WORDS - LAG; i < LAST; i++)
        state[i] = mix(state[i], state[i + 1], state[i + LAG - TWISTER_WORDS]);
    state[LAST] = mix(state[LAST], state[0], state[LAG - 1]);
}

static inline uint32_t temper(uint32_t word)
{
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c5680U;
    word ^= word << 15 & 0xefc60000U;
    return word ^ word >> 18;
}

double twister_draw(struct twister *twister)
{
    for (; twister->used >= TWISTER_WORDS; twister->used -= TWISTER_WORDS)
        twist(twister->state);

    const uint32_t *pair = &twister->state[twister->used]; /* `used` is even */

    twister->used += 2;
    return ((temper(pair[0]) >> 5) * 0x1p26 + (temper(pair[1]) >> 6)) * 0x1p-53;
}

void twister_skip(struct twister *twister, uint64_t draws)
{
    twister->used += 2 * draws;
}
