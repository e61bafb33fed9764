/* The final rounding of the general kernels, and the loop over blocks that ends each with it. */
#ifndef SIMD_ROUND_H
#define SIMD_ROUND_H

#include "gemm/simd/general.h"

struct rounder {
    doubles min_normal;
    doubles largest; /* the highest power_of() that it has met */
    int mode, bits;
    bool flush;

    /* For stochastic rounding: random_key() of each half row, and the random bits in use. */
    const words *keys;
    uint32_t random_mask;
};

typedef words key_tile[2 * TILE_ROWS];

/* `seeds` is room that must last as long as the rounder. */
#define rounder_of PER_WIDTH(rounder_of)
struct rounder rounder_of(const struct tile *tile, key_tile seeds);

/* False if a rounding may have overflowed, or met an infinity or a NaN. */
static inline bool stayed_in_range(const struct rounder *rounder, const struct format *out)
{
    return !anywhere(rounder->largest >= double_power(format_max_exp(out)));
}

/* Which of an element's random numbers a block's own rounding takes. A promotion takes the next. */
static inline uint32_t draw_of_block(const struct tile *tile, int blocks_before)
{
    return 2 * (tile->block + (uint32_t)blocks_before) + 1;
}

/* With the flush. `nudge` is for stochastic rounding. */
SPECIALISED doubles round_to_out(int mode, struct rounder *rounder, doubles x, doubles nudge)
{
    const doubles top = power_of(x, rounder->min_normal);
    const doubles kept = mode == ROUND_SR ? keep_nudged(x, top, rounder->bits, nudge)
                                          : keep_few_below(x, top, rounder->bits, mode),
                  result = loses_sign(mode) ? with_sign_of(x, kept) : kept;

    rounder->largest = larger_power(rounder->largest, top);
    return rounder->flush ? where(~(absolute(result) < rounder->min_normal) | INT64_MIN, result)
                          : result;
}

/* The same for the two vectors of the tile's half row number `half`. */
SPECIALISED void round_half_row(int mode, struct rounder *rounder, ptrdiff_t half, uint32_t draw,
                                doubles x[2])
{
    words random = {0};

    if (mode == ROUND_SR) {
        random = rounder->keys[half] + GOLDEN_RATIO * draw;
        MIX(random);
    }

    /* random / 2^32 of a last place, by way of signed integers. */
    const ints centred = (ints)(random & rounder->random_mask) ^ INT32_MIN;
    const doubles step = double_power(-32 - rounder->bits),
                  middle = double_power(-1 - rounder->bits);

    for (int i = 0; i < 2; i++)
        x[i] =
            round_to_out(mode, rounder, x[i], fused_doubles(to_doubles(centred, i), step, middle));
}

#define round_tile PER_WIDTH(round_tile)
void round_tile(struct rounder *rounder, uint32_t draw, double_tile x);

/* Copies `c` to `d` as a block reads it. */
#define start_from_c PER_WIDTH(start_from_c)
void start_from_c(const struct tile *tile);

/* Replaces `c` by its sum with the block at depth `k`, ready for the final rounding. */
typedef void general_block(const struct tile *tile, int k, struct rounder *rounder, double_tile c);

#define run_general PER_WIDTH(run_general)
bool run_general(const struct tile *tile, general_block *add_block);

/* The same for `late` and `fused`: see is_wide. */
#define run_aligned PER_WIDTH(run_aligned)
bool run_aligned(const struct tile *tile, general_block *add_block);

#endif
