/* What the quick kernels share. They keep a tile's accumulators as floats. */
#ifndef SIMD_QUICK_H
#define SIMD_QUICK_H

#include "arith/term.h"
#include "gemm/simd/tile.h"

enum {
    FLOAT_BIAS = 127,
    FLOAT_FRAC = 23,
    DEFAULT_MODE = 0x1f80, /* MXCSR: exceptions masked, to nearest, subnormals kept */
};

kernel PER_WIDTH(fma_f32), PER_WIDTH(fma_f64), PER_WIDTH(fma_integer), PER_WIDTH(exact_quick),
    PER_WIDTH(exact_general), PER_WIDTH(pairwise_quick), PER_WIDTH(pairwise_general),
    PER_WIDTH(late_quick), PER_WIDTH(late_general), PER_WIDTH(fused_quick),
    PER_WIDTH(fused_general);

enum { MOST_QUICK_GROUPS = 4 };

/* The fused kernel adds a block's products in so many pieces, none of whose sums may wrap. */
static inline int fused_pieces(int block)
{
    return block == 32 ? 2 : 1;
}

static inline ints exp_field(floats x)
{
    return (ints)INTRINSIC(srli_epi32)((raw)left_by((ints)x, 1), FLOAT_FRAC + 1);
}

/* The float whose exponent field is `field`. */
static inline floats float_power(ints field)
{
    return (floats)left_by(field, FLOAT_FRAC);
}

static inline bool is_f32(const struct format *format)
{
    return format->kind == FORMAT_IEEE && format->exp_bits == 8 && format->frac_bits == FLOAT_FRAC;
}

static inline bool rounds_as_f32(const struct mfmasim_unit *unit)
{
    return is_f32(&unit->out) && unit->round == ROUND_RNE && unit_out_bits(unit) == FLOAT_FRAC;
}

static inline bool products_fit_floats(const struct mfmasim_unit *unit)
{
    return unit->a.frac_bits + unit->b.frac_bits + 2 <= FLOAT_FRAC + 1;
}

/* The quick kernels stay so far inside f32's range that nothing in a tile can overflow or become
 * subnormal: products and a non-zero c lie between these powers of two. */
enum { QUICK_MIN_EXP = -64, QUICK_MAX_EXP = 115, QUICK_MAX_C_EXP = 126 };

static inline bool products_in_quick_range(const struct tile *tile)
{
    return tile->a->min_exp + tile->b->min_exp >= QUICK_MIN_EXP &&
           tile->a->max_exp + tile->b->max_exp <= QUICK_MAX_EXP;
}

/* Whether every magnitude in a tile is 0 or from 2^min_exp to below 2^max_exp. */
static inline bool tile_within(const double *values, int min_exp, int max_exp)
{
    /* Magnitudes order as integers do, and a difference is negative where one is outside. */
    const longs low = (longs)double_power(min_exp), high = (longs)double_power(max_exp);
    longs outside = {0};

    for (int i = 0; i < TILE_SIZE / DOUBLE_LANES; i++) {
        const longs x = (longs)absolute(((const doubles *)values)[i]);

        outside |= ((x - low) & -x) | (high - 1 - x);
    }
    return !anywhere(outside < 0);
}

static inline bool in_quick_range(const struct tile *tile)
{
    return products_in_quick_range(tile) && tile_within(tile->c, QUICK_MIN_EXP, QUICK_MAX_C_EXP);
}

/* A tile's accumulators as floats: two vectors a row. */
typedef floats float_tile[TILE_ROWS][2];

/* A long chain of dependent operations stalls the processor, unless several vectors take each step
 * together. */
enum { VECTORS_AT_ONCE = 4 };

#define EACH_VECTOR _Pragma("GCC unroll 4") for (int i = 0; i < VECTORS_AT_ONCE; i++)

static inline void tile_to_floats(const double *values, float_tile tile)
{
    for (ptrdiff_t i = 0; i < 2L * TILE_ROWS; i++)
        tile[i / 2][i % 2] =
            narrowed(((const doubles *)values)[2 * i], ((const doubles *)values)[2 * i + 1]);
}

static inline void tile_from_floats(float_tile tile, double *values)
{
    for (ptrdiff_t i = 0; i < 2L * TILE_ROWS; i++) {
        ((doubles *)values)[2 * i] = widened(tile[i / 2][i % 2], 0);
        ((doubles *)values)[2 * i + 1] = widened(tile[i / 2][i % 2], 1);
    }
}

static inline floats a_floats(const float *a, ptrdiff_t k, ptrdiff_t row)
{
    return floats_of(a[k * TILE_ROWS + row]);
}

static inline floats b_floats(const float *b, ptrdiff_t k, ptrdiff_t half)
{
    return ((const floats *)b)[2 * k + half];
}

/* For one row and all columns: the largest exponent among the non-zero products at `count` depths
 * from `k`, `stride` apart. Below ZERO_EXP / 2 if there is none. */
SPECIALISED shorts largest_exps(const struct tile *tile, ptrdiff_t row, ptrdiff_t k, int count,
                                ptrdiff_t stride)
{
    const int32_t *a = (const int32_t *)tile->a->exp + k * TILE_ROWS + row;
    const shorts *b = (const shorts *)tile->b->exp + k;
    shorts largest = (shorts)ints_of(*a) + *b;

#pragma GCC unroll 16
    for (ptrdiff_t i = 1; i < count; i++)
        largest = shorts_max(largest, (shorts)ints_of(a[i * stride * TILE_ROWS]) + b[i * stride]);
    return largest;
}

static inline ints exps_of_half(shorts exps, int half)
{
    return widened_shorts(half_of(exps, half));
}

/* Adds to `sum` the same products, each times `scale` and truncated. A product is a float exactly.
 */
SPECIALISED void add_truncated(const struct tile *tile, ptrdiff_t row, ptrdiff_t k, int count,
                               ptrdiff_t stride, const floats scale[2], ints sum[2])
{
    const float *a = (const float *)tile->a->value + k * TILE_ROWS,
                *b = (const float *)tile->b->value + k * TILE_COLS;

#pragma GCC unroll 16
    for (ptrdiff_t i = 0; i < count; i++) {
        const floats x = a_floats(a, i * stride, row);

        sum[0] = wrapping_add(sum[0], truncated(x * b_floats(b, i * stride, 0) * scale[0]));
        sum[1] = wrapping_add(sum[1], truncated(x * b_floats(b, i * stride, 1) * scale[1]));
    }
}

#endif
