/* The fused family's kernels. */
#include "gemm/simd/round.h"

struct constants {
    ints min_normal; /* of `out` */
    ints align_bits; /* what to subtract, to go down so many binades */
    ints out_mask;
    int floor; /* the lowest exponent to align to */
};

/* The weights of the last kept bits in two rows. */
SPECIALISED void find_lsbs(const struct tile *tile, ptrdiff_t even_row, int k, int block,
                           const floats *c, bool narrow, const struct constants *constants,
                           ints lsb[4])
{
    ints products[4];

    largest_powers(tile, even_row, k, block, 1, constants->floor, 0, products);
    for (int i = 0; i < 4; i++) {
        const ints own = power_bits(c[i]);
        const ints c_power = narrow ? ints_max(own, constants->min_normal) & (own > 0) : own;

        lsb[i] = ints_max(products[i], c_power) - constants->align_bits;
    }
}

/* Rounds sums that count `lsb`. The way to f16 leads through a float rounded to odd. */
SPECIALISED void round_sums(floats *c, const ints *sum, const ints *lsb, bool narrow, ints out_mask)
{
    floats x[VECTORS_AT_ONCE];

    EACH_VECTOR x[i] = to_floats(sum[i]);
    EACH_VECTOR x[i] =
        (floats)(narrow ? (ints)x[i] | ((truncated(x[i]) != sum[i]) & 1) : (ints)x[i] & out_mask);
    EACH_VECTOR x[i] *= (floats)lsb[i];
    EACH_VECTOR c[i] = narrow ? through_f16(x[i]) : x[i];
}

/* Adds a row's products to `total`, and returns lanes whose sign tells that it wrapped. */
SPECIALISED ints add_products(const struct tile *tile, ptrdiff_t row, int k, int block,
                              const floats scale[2], ints total[2])
{
    const int piece = block / fused_pieces(block);
    ints wrapped = ints_of(0);

    for (int i = 0; i < fused_pieces(block); i++) {
        ints products[2] = {ints_of(0), ints_of(0)};

        add_truncated(tile, row, k + i * piece, piece, 1, scale, products);
        for (int half = 0; half < 2; half++) {
            const ints before = total[half];

            total[half] = wrapping_add(products[half], before);
            wrapped |= (total[half] ^ products[half]) & (total[half] ^ before);
        }
    }
    return wrapped;
}

/* Returns lanes whose sign tells of a sum that wrapped or, if `narrow`, a result that overflowed.
 */
SPECIALISED ints run_blocks(const struct tile *tile, float_tile c, int block, bool narrow)
{
    const struct mfmasim_unit *unit = tile->unit;
    const struct constants constants = {
        .floor = max_int(unit->exp_floor, unit->align_bits + 1 - FLOAT_BIAS),
        .min_normal = ints_of((format_min_exp(&unit->out) + FLOAT_BIAS) << FLOAT_FRAC),
        .align_bits = ints_of(unit->align_bits << FLOAT_FRAC),
        .out_mask = ints_of(-(1 << (FLOAT_FRAC - unit_out_bits(unit)))),
    };
    const bool may_wrap = ((int64_t)4 * block + 2) << unit->align_bits > INT32_MAX;
    ints trouble = ints_of(0), largest = ints_of(0);

    for (int k = 0; k < tile->depth; k += block) {
        ints lsb[2 * TILE_ROWS], sum[2 * TILE_ROWS];

#pragma GCC unroll 1
        for (ptrdiff_t row = 0; row < TILE_ROWS; row += 2)
            find_lsbs(tile, row, k, block, (floats *)c + 2 * row, narrow, &constants,
                      lsb + 2 * row);
#pragma GCC unroll 1
        for (ptrdiff_t row = 0; row < TILE_ROWS; row++) {
            const floats scale[2] = {power_over(0, lsb[2 * row]), power_over(0, lsb[2 * row + 1])};
            ints total[2] = {truncated(c[row][0] * scale[0]), truncated(c[row][1] * scale[1])};
            const ints wrapped = add_products(tile, row, k, block, scale, total);

            if (may_wrap)
                trouble |= wrapped;
            for (int half = 0; half < 2; half++) {
                sum[2 * row + half] = total[half];
                if (narrow)
                    largest = ints_max(largest, lsb[2 * row + half]);
            }
        }
#pragma GCC unroll 1
        for (int i = 0; i < 2 * TILE_ROWS; i += VECTORS_AT_ONCE)
            round_sums((floats *)c + i, sum + i, lsb + i, narrow, constants.out_mask);
    }
    if (narrow) {
        /* An infinity among the addends has shown in the alignment. */
        largest += constants.align_bits;
        for (int i = 0; i < 2 * TILE_ROWS; i++)
            largest = ints_max(largest, power_bits(c[i / 2][i % 2]));
        trouble |= largest == 0xff << FLOAT_FRAC;
    }
    return trouble;
}

SPECIALISED ints run_any_block(const struct tile *tile, float_tile c, bool narrow)
{
    const int block = tile->unit->block;

    if (block == 4)
        return run_blocks(tile, c, 4, narrow);
    if (block == 8)
        return run_blocks(tile, c, 8, narrow);
    if (block == 16)
        return run_blocks(tile, c, 16, narrow);
    if (block == 32)
        return run_blocks(tile, c, 32, narrow);
    return run_blocks(tile, c, block, narrow);
}

/* Not inlined, so that no conversion moves across a change of rounding mode. */
__attribute__((noinline)) static bool run_in_mode(struct tile tile, float_tile c, bool narrow)
{
    const struct strip a = *tile.a, b = *tile.b; /* which no store can then change */

    tile.a = &a;
    tile.b = &b;
    return !any_negative(narrow ? run_any_block(&tile, c, true) : run_any_block(&tile, c, false));
}

bool PER_WIDTH(fused_quick)(const struct tile *tile)
{
    const struct mfmasim_unit *unit = tile->unit;
    const bool narrow = !is_f32(&unit->out);
    float_tile c;

    if (!in_quick_range(tile))
        return false;
    tile_to_floats(tile->c, c);
    if (narrow || unit->round == ROUND_RZ)
        _mm_setcsr(DEFAULT_MODE | _MM_ROUND_TOWARD_ZERO);

    const bool ok = run_in_mode(*tile, c, narrow);

    _mm_setcsr(DEFAULT_MODE);
    tile_from_floats(c, tile->d);
    return ok;
}

SPECIALISED void add_c(int mode, bool wide, int bits, const double_tile top,
                       const double_tile products, double_tile c)
{
    for (int i = 0; i < TILE_VECTORS; i++)
        c[i] = products[i] + keep_term(mode, wide, c[i], top[i], bits);
}

static void add_block(const struct tile *tile, int k, struct rounder *rounder, double_tile c)
{
    const struct mfmasim_unit *unit = tile->unit;
    const doubles min_normal = rounder->min_normal;
    double_tile top, products;

    for (ptrdiff_t row = 0; row < TILE_ROWS; row++) {
        const doubles *addend = c + row * QUARTERS;
        doubles power[QUARTERS];

        powers_of_row(
            shorts_max(largest_exps(tile, row, k, unit->block, 1), shorts_of(unit->exp_floor)),
            power);
        for (int i = 0; i < QUARTERS; i++)
            top[row * QUARTERS + i] =
                larger_power(power[i], where(addend[i] != 0, power_of(addend[i], min_normal)));
    }
    sum_aligned(tile, k, unit->block, 1, top, products);
    IN_MODE_AND_WIDTH(unit->align_round, unit, add_c, unit->align_bits, top, products, c);
}

bool PER_WIDTH(fused_general)(const struct tile *tile)
{
    return run_aligned(tile, add_block);
}
