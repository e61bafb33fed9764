/* The random bits of stochastic rounding (docs/arithmetic.md). All of it is modulo 2^32. */
#include "arith/block.h"

static const uint32_t golden_ratio = 0x9e3779b9;

/* The finaliser of Appleby's MurmurHash3. */
static uint32_t mix(uint32_t h)
{
    h = (h ^ h >> 16) * 0x85ebca6b;
    h = (h ^ h >> 13) * 0xc2b2ae35;
    return h ^ h >> 16;
}

uint32_t random_key(const struct mfmasim_unit *unit, uint32_t row, uint32_t col)
{
    return mix(mix(mix((uint32_t)unit->seed + golden_ratio) + row) + col);
}

uint64_t block_random(const struct mfmasim_unit *unit, uint32_t key, uint32_t number)
{
    const int bits = unit->random_bits;

    if (!unit_is_stochastic(unit))
        return 0;

    const uint64_t own = mix(key + golden_ratio * (2 * number + 1)) >> (32 - bits);
    const uint64_t promotion = mix(key + golden_ratio * (2 * number + 2)) >> (32 - bits);

    return promotion << bits | own;
}
