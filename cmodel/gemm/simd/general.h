/* The general kernels follow the rules step by step in doubles, which hold any product and any
 * result exactly. They take a unit's widths as data, and each step is a pass over the whole tile,
 * compiled once for each rounding mode. A vector holds a quarter of a row. */
#ifndef SIMD_GENERAL_H
#define SIMD_GENERAL_H

#include "gemm/simd/keep.h"
#include "gemm/simd/quick.h"

enum { QUARTERS = TILE_COLS / DOUBLE_LANES, TILE_VECTORS = TILE_ROWS * QUARTERS };

typedef doubles double_tile[TILE_VECTORS];

/* From strips of floats. */
static inline doubles product_at(const struct tile *tile, ptrdiff_t row, ptrdiff_t k,
                                 ptrdiff_t quarter)
{
    const float *a = tile->a->value;
    const half_floats *b = tile->b->value;

    return doubles_of(a[k * TILE_ROWS + row]) * INTRINSIC(cvtps_pd)(b[k * QUARTERS + quarter]);
}

/* From strips of doubles. */
static inline doubles a_doubles(const struct tile *tile, ptrdiff_t k, ptrdiff_t row)
{
    return doubles_of(((const double *)tile->a->value)[k * TILE_ROWS + row]);
}

static inline doubles b_doubles(const struct tile *tile, ptrdiff_t k, ptrdiff_t quarter)
{
    return ((const doubles *)tile->b->value)[k * QUARTERS + quarter];
}

/* The exponent of the last bit that a product in the tile can have. */
static inline int products_lsb(const struct tile *tile)
{
    const struct mfmasim_unit *unit = tile->unit;

    return tile->a->min_exp + tile->b->min_exp - unit->a.frac_bits - unit->b.frac_bits;
}

static inline int carry_bits(int terms)
{
    return terms > 1 ? leading_bit((unsigned)terms - 1) + 1 : 0;
}

/* Whether a `late` or `fused` unit keeps too many bits for keep_few_below. A sum may then not even
 * fit a double, so its kernel raises the processor's inexact flag for nothing else, and checks it.
 */
static inline bool is_wide(const struct mfmasim_unit *unit)
{
    const int bits = max_int(max_int(unit->align_bits, unit_merge_bits(unit)),
                             max_int(unit->sum_bits, unit->c_bits));

    return bits + 2 + carry_bits(unit->block + 1) > FEW_BITS || unit->norm_bits >= FEW_BITS;
}

/* As IN_MODE, with is_wide as a constant second argument. */
#define IN_MODE_AND_WIDTH(mode, unit, function, ...)                                               \
    (is_wide(unit) ? IN_MODE(mode, function, true, __VA_ARGS__)                                    \
                   : IN_MODE(mode, function, false, __VA_ARGS__))

SPECIALISED doubles keep_term(int mode, bool wide, doubles x, doubles top, int bits)
{
    return wide ? keep_below(x, top, bits, mode) : keep_few_below(x, top, bits, mode);
}

/* Whether such a unit's products are floats whose aligned sum fits 32 bits. Rounding up can make a
 * term as large as 4, which no product is, but only if it keeps too few bits to matter here. */
static inline bool aligns_in_ints(const struct mfmasim_unit *unit)
{
    return products_fit_floats(unit) && !is_wide(unit) &&
           unit->align_bits + 2 + carry_bits(unit->block / unit->groups) <= 31;
}

static inline doubles min_normal_of(const struct format *format)
{
    return double_power(format_min_exp(format));
}

/* Powers of two order as integers, whose comparison leaves the multipliers free. */
static inline doubles larger_power(doubles x, doubles y)
{
    return (doubles)ints_max((ints)x, (ints)y);
}

/* 2^exp of a value: that of its leading bit, or its format's smallest. */
static inline doubles power_of(doubles x, doubles min_normal)
{
    return larger_power((doubles)((longs)x & INT64_C(0x7ff) << 52), min_normal);
}

/* 2^exp for a row's largest_exps. Where there is no product, it is below that of any term. */
static inline void powers_of_row(shorts exps, doubles power[QUARTERS])
{
    const words fields = (words)(shorts_max(exps, shorts_of(-600)) + 1023);

    for (int quarter = 0; quarter < QUARTERS; quarter++)
        power[quarter] =
            (doubles)(widened_ints((ints)(quarter < 2 ? fields & 0xffff : fields >> 16),
                                   quarter % 2)
                      << 52);
}

/* For `count` products from depth `k`, `stride` apart: the sum of what each keeps when it is
 * aligned to `top`. A sum of zero is +0. */
#define sum_aligned PER_WIDTH(sum_aligned)
void sum_aligned(const struct tile *tile, int k, int count, int stride, const double_tile top,
                 double_tile sum);

#endif
