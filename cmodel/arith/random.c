/* The random bits of stochastic rounding (docs/arithmetic.md). All of it is modulo 2^32. */
#include "arith/block.h"

static uint32_t mix(uint32_t h)
{
    MIX(h);
    return h;
}

uint32_t random_row_key(const struct mfmasim_unit *unit, uint32_t row)
{
    return mix(mix((uint32_t)unit->seed + GOLDEN_RATIO) + row);
}

uint32_t random_key(const struct mfmasim_unit *unit, uint32_t row, uint32_t col)
{
    return mix(random_row_key(unit, row) + col);
}

uint64_t block_random(const struct mfmasim_unit *unit, uint32_t key, uint32_t number)
{
    const int bits = unit->random_bits;

    if (!unit_is_stochastic(unit))
        return 0;

    const uint64_t own = mix(key + GOLDEN_RATIO * (2 * number + 1)) >> (32 - bits);
    const uint64_t promotion = mix(key + GOLDEN_RATIO * (2 * number + 2)) >> (32 - bits);

    return promotion << bits | own;
}
