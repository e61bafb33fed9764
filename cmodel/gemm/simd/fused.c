/* The fused family's kernels. */
#include "gemm/simd/general.h"

/* Powers of two, as the bits of floats: these order, multiply and divide as integers. */
struct constants {
    ints min_normal; /* of `out` */
    ints align_bits; /* what to subtract, to go down so many binades */
    ints out_mask;
    shorts floor; /* the lowest exponent to align to */
};

static inline ints power_bits(floats x)
{
    return (ints)x & 0xff << FLOAT_FRAC;
}

static inline floats inverse_of(ints power)
{
    return (floats)((2 * FLOAT_BIAS << FLOAT_FRAC) - power);
}

/* The weights of a row's last kept bits. */
SPECIALISED void find_lsbs(shorts product_exps, const floats c[2], bool narrow,
                           const struct constants *constants, ints lsb[2])
{
    const shorts fields = shorts_max(product_exps, constants->floor) + FLOAT_BIAS;

    for (int half = 0; half < 2; half++) {
        const ints own = power_bits(c[half]);
        const ints c_power = narrow ? ints_max(own, constants->min_normal) & (own > 0) : own;

        lsb[half] = ints_max((ints)float_power(exps_of_half(fields, half)), c_power) -
                    constants->align_bits;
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
        .floor = shorts_of(max_int(unit->exp_floor, unit->align_bits + 1 - FLOAT_BIAS)),
        .min_normal = ints_of((format_min_exp(&unit->out) + FLOAT_BIAS) << FLOAT_FRAC),
        .align_bits = ints_of(unit->align_bits << FLOAT_FRAC),
        .out_mask = ints_of(-(1 << (FLOAT_FRAC - unit_out_bits(unit)))),
    };
    const bool may_wrap = ((int64_t)4 * block + 2) << unit->align_bits > INT32_MAX;
    ints trouble = ints_of(0), largest = ints_of(0);

    for (int k = 0; k < tile->depth; k += block) {
        ints lsb[2 * TILE_ROWS], sum[2 * TILE_ROWS];

#pragma GCC unroll 1
        for (ptrdiff_t row = 0; row < TILE_ROWS; row++)
            find_lsbs(largest_exps(tile, row, k, block, 1), c[row], narrow, &constants,
                      lsb + 2 * row);
#pragma GCC unroll 1
        for (ptrdiff_t row = 0; row < TILE_ROWS; row++) {
            const floats scale[2] = {inverse_of(lsb[2 * row]), inverse_of(lsb[2 * row + 1])};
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

static void add_block(const struct tile *tile, int row, int k, doubles c[QUARTERS],
                      doubles *largest)
{
    const struct mfmasim_unit *unit = tile->unit;
    const shorts exps =
        shorts_max(largest_exps(tile, row, k, unit->block, 1), shorts_of(unit->exp_floor));

    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        const doubles addend = c[quarter];
        const doubles c_top = where(addend != 0, power_of(&unit->out, addend));
        const doubles lsb =
            doubles_max(powers_of_quarter(exps, quarter), c_top) * double_power(-unit->align_bits);
        const doubles scale = inverse_power(lsb);
        doubles sum =
            round_to_integer(addend * scale, unit->align_round) + 0.0; /* an exact zero is +0 */

        for (int i = 0; i < unit->block; i++)
            sum +=
                round_to_integer(product_at(tile, row, k + i, quarter) * scale, unit->align_round);
        c[quarter] = round_to_out(unit, sum * lsb, largest);
    }
}

bool PER_WIDTH(fused_general)(const struct tile *tile)
{
    return run_general(tile, add_block);
}
