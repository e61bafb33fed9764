/* The general kernels follow the rules step by step in doubles, which hold any product and any
 * result exactly. They work on a row's columns a quarter at a time. */
#ifndef SIMD_GENERAL_H
#define SIMD_GENERAL_H

#include "gemm/simd/quick.h"

enum { QUARTERS = TILE_COLS / DOUBLE_LANES, DOUBLE_BITS = 53 };

static inline doubles product_at(const struct tile *tile, ptrdiff_t row, ptrdiff_t k,
                                 ptrdiff_t quarter)
{
    const float *a = tile->a->value;
    const half_floats *b = tile->b->value;

    return doubles_of(a[k * TILE_ROWS + row]) * INTRINSIC(cvtps_pd)(b[k * QUARTERS + quarter]);
}

/* A zero keeps the sign of what was rounded. */
static inline doubles round_to_integer(doubles x, int mode)
{
    if (mode == ROUND_RNE)
        return ROUND_DOUBLES(x, _MM_FROUND_TO_NEAREST_INT);
    if (mode == ROUND_RD)
        return ROUND_DOUBLES(x, _MM_FROUND_TO_NEG_INF);
    if (mode == ROUND_RU)
        return ROUND_DOUBLES(x, _MM_FROUND_TO_POS_INF);

    const doubles whole = ROUND_DOUBLES(x, _MM_FROUND_TO_ZERO);

    if (mode == ROUND_RZ)
        return whole;

    const doubles rest = absolute(x - whole), half = whole * 0.5;
    const longs away = mode == ROUND_RNA
                           ? rest >= 0.5
                           : (rest != 0) & (half == ROUND_DOUBLES(half, _MM_FROUND_TO_ZERO));

    return (doubles)((longs)(absolute(whole) + where(away, doubles_of(1))) |
                     ((longs)x & INT64_MIN));
}

static inline doubles inverse_power(doubles power)
{
    return (doubles)((INT64_C(2046) << 52) - (longs)power);
}

/* Keeps `bits` bits below the power of two `top`. */
static inline doubles keep_below(doubles x, doubles top, int bits, int mode)
{
    const doubles lsb = top * double_power(-bits);

    return round_to_integer(x * inverse_power(lsb), mode) * lsb;
}

/* 2^exp of a value in `out`: that of its leading bit, or the format's smallest. */
static inline doubles power_of(const struct format *out, doubles x)
{
    return doubles_max((doubles)((longs)x & INT64_C(0x7ff) << 52),
                       double_power(format_min_exp(out)));
}

/* 2^exp for a quarter of largest_exps. Where there is no product, it is below that of any term. */
static inline doubles powers_of_quarter(shorts exps, int quarter)
{
    const union {
        shorts whole;
        quarter_shorts quarter[QUARTERS];
    } field = {shorts_max(exps, shorts_of(-600)) + 1023};

    return (doubles)(__builtin_convertvector(field.quarter[quarter], longs) << 52);
}

static inline longs is_below_normal(const struct format *out, doubles x)
{
    return absolute(x) < double_power(format_min_exp(out));
}

/* c as a block reads it. */
static inline doubles flushed_c(const struct mfmasim_unit *unit, doubles c)
{
    return unit->flush ? where(~is_below_normal(&unit->out, c) | (c == 0), c) : c;
}

/* The final rounding and flush. *largest follows the magnitudes, for finished_in_range. */
static inline doubles round_to_out(const struct mfmasim_unit *unit, doubles x, doubles *largest)
{
    const doubles result = keep_below(x, power_of(&unit->out, x), unit_out_bits(unit), unit->round);

    *largest = doubles_max(*largest, absolute(result));
    return unit->flush ? where(~is_below_normal(&unit->out, result) | INT64_MIN, result) : result;
}

static inline bool starts_finite(const struct tile *tile)
{
    return tile_within(tile->c, -1022, 1023);
}

/* False if any rounding overflowed. */
static inline bool finished_in_range(const struct mfmasim_unit *unit, doubles largest)
{
    return !anywhere(largest >= double_power(format_max_exp(&unit->out) + 1));
}

/* Knuth's TwoSum: the rounded sum, and in *error all that it lacks. */
static inline doubles two_sum(doubles x, doubles y, doubles *error)
{
    const doubles sum = x + y, y_part = sum - x;

    *error = (x - (sum - y_part)) + (y - y_part);
    return sum;
}

/* x + y rounded to odd, which then rounds to any narrower format as the exact sum would. */
static inline doubles add_to_odd(doubles x, doubles y)
{
    doubles error;
    const doubles sum = two_sum(x, y, &error);
    const longs inexact = (error != 0) & 1,
                overshot = inexact & top_bits((longs)sum ^ (longs)error, 63);

    return (doubles)(((longs)sum - overshot) | inexact);
}

/* One block of one row, on its four quarters of accumulators. */
typedef void general_block(const struct tile *tile, int row, int k, doubles c[QUARTERS],
                           doubles *largest);

SPECIALISED bool run_general(const struct tile *tile, general_block *add_block)
{
    const struct mfmasim_unit *unit = tile->unit;
    doubles *d = (doubles *)tile->d, largest = doubles_of(0);

    if (!starts_finite(tile))
        return false;
    for (int i = 0; i < TILE_ROWS * QUARTERS; i++)
        d[i] = flushed_c(unit, ((const doubles *)tile->c)[i]);
    for (int k = 0; k < tile->depth; k += unit->block) {
        for (ptrdiff_t row = 0; row < TILE_ROWS; row++)
            add_block(tile, (int)row, k, &d[row * QUARTERS], &largest);
    }
    return finished_in_range(unit, largest);
}

#endif
