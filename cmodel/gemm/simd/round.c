#include "gemm/simd/round.h"

struct rounder rounder_of(const struct tile *tile, key_tile seeds)
{
    const struct mfmasim_unit *unit = tile->unit;
    words cols;

    for (int lane = 0; lane < FLOAT_LANES; lane++)
        cols[lane] = tile->col + (uint32_t)lane;
    for (uint32_t half = 0; unit->round == ROUND_SR && half < 2 * TILE_ROWS; half++) {
        seeds[half] = cols + (random_row_key(unit, tile->row + half / 2) + half % 2 * FLOAT_LANES);
        MIX(seeds[half]);
    }
    return (struct rounder){.min_normal = min_normal_of(&unit->out),
                            .mode = unit->round,
                            .bits = unit_out_bits(unit),
                            .flush = unit->flush,
                            .keys = seeds,
                            .random_mask = UINT32_MAX << (32 - unit->random_bits)};
}

SPECIALISED void round_in_mode(int mode, struct rounder *rounder, uint32_t draw, double_tile x)
{
    struct rounder own = *rounder;

#pragma GCC unroll 2
    for (ptrdiff_t half = 0; half < 2L * TILE_ROWS; half++)
        round_half_row(mode, &own, half, draw, x + 2 * half);
    rounder->largest = own.largest;
}

void round_tile(struct rounder *rounder, uint32_t draw, double_tile x)
{
    if (rounder->mode == ROUND_SR)
        round_in_mode(ROUND_SR, rounder, draw, x);
    else
        IN_MODE(rounder->mode, round_in_mode, rounder, draw, x);
}

void start_from_c(const struct tile *tile)
{
    const doubles min_normal = min_normal_of(&tile->unit->out);
    doubles *d = (doubles *)tile->d;

    copy_tile(tile->d, tile->c);
    for (int i = 0; tile->unit->flush && i < TILE_VECTORS; i++)
        d[i] = where(~(absolute(d[i]) < min_normal) | (d[i] == 0), d[i]);
}

/* Not inlined, so that no operation moves out from under the inexact flag. */
__attribute__((noinline)) bool run_general(const struct tile *tile, general_block *add_block)
{
    key_tile seeds;
    struct rounder rounder = rounder_of(tile, seeds);

    start_from_c(tile);
    for (int k = 0, blocks = 0; k < tile->depth; k += tile->unit->block, blocks++) {
        add_block(tile, k, &rounder, (doubles *)tile->d);
        round_tile(&rounder, draw_of_block(tile, blocks), (doubles *)tile->d);
    }
    return stayed_in_range(&rounder, &tile->unit->out);
}

bool run_aligned(const struct tile *tile, general_block *add_block)
{
    if (!is_wide(tile->unit))
        return run_general(tile, add_block);
    _mm_setcsr(DEFAULT_MODE);
    return run_general(tile, add_block) && !(_mm_getcsr() & _MM_EXCEPT_INEXACT);
}

/* x + high + low rounded to odd, after Boldo and Melquiond. */
static inline doubles add_both_to_odd(doubles x, doubles high, doubles low)
{
    doubles error;

    high = two_sum(high, low, &low);
    high = two_sum(x, high, &error);
    return add_to_odd(high, add_to_odd(error, low));
}

bool simd_promote(const struct tile *tile, const double *inner)
{
    const struct mfmasim_unit *unit = tile->unit;
    const doubles *c = (const doubles *)tile->c, *high = (const doubles *)inner;
    doubles *d = (doubles *)tile->d;
    key_tile seeds;
    struct rounder rounder = rounder_of(tile, seeds);

    if (format_width(&unit->out) == 64) {
        for (int i = 0; i < TILE_VECTORS; i++)
            d[i] = c[i] + high[i];
        return tile_within(tile->d, -1022, 1023);
    }
    if (unit->family == FAMILY_FIXED) {
        for (int i = 0; i < TILE_VECTORS; i++)
            d[i] = add_both_to_odd(c[i], high[i], high[TILE_VECTORS + i]);
    } else {
        for (int i = 0; i < TILE_VECTORS; i++)
            d[i] = add_to_odd(c[i], high[i]);
    }

    round_tile(&rounder, draw_of_block(tile, 0) + 1, d);
    return stayed_in_range(&rounder, &unit->out);
}
