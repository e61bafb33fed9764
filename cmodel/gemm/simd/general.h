/* The general kernels follow the rules step by step in doubles, which hold any product and any
 * result exactly. They take a unit's widths as data, and each step is a pass over the whole tile,
 * compiled once for each rounding mode. A vector holds a quarter of a row. */
#ifndef SIMD_GENERAL_H
#define SIMD_GENERAL_H

#include "gemm/simd/quick.h"

enum { QUARTERS = TILE_COLS / DOUBLE_LANES, TILE_VECTORS = TILE_ROWS * QUARTERS, DOUBLE_BITS = 53 };

typedef doubles double_tile[TILE_VECTORS];

/* Calls a SPECIALISED function with `mode`, which is not stochastic, as a constant first argument.
 */
#define IN_MODE(mode, function, ...)                                                               \
    ((mode) == ROUND_RNE   ? function(ROUND_RNE, __VA_ARGS__)                                      \
     : (mode) == ROUND_RZ  ? function(ROUND_RZ, __VA_ARGS__)                                       \
     : (mode) == ROUND_RD  ? function(ROUND_RD, __VA_ARGS__)                                       \
     : (mode) == ROUND_RU  ? function(ROUND_RU, __VA_ARGS__)                                       \
     : (mode) == ROUND_RNA ? function(ROUND_RNA, __VA_ARGS__)                                      \
                           : function(ROUND_RO, __VA_ARGS__))

/* Rounds to integers, with `ROUND` for the four modes that the processor has. No step is inexact.
 * In rna alone, a zero does not keep the sign of what was rounded. */
#define TO_INTEGER(ROUND, x, mode)                                                                 \
    ((mode) == ROUND_RNE  ? ROUND(x, _MM_FROUND_TO_NEAREST_INT)                                    \
     : (mode) == ROUND_RZ ? ROUND(x, _MM_FROUND_TO_ZERO)                                           \
     : (mode) == ROUND_RD ? ROUND(x, _MM_FROUND_TO_NEG_INF)                                        \
     : (mode) == ROUND_RU ? ROUND(x, _MM_FROUND_TO_POS_INF)                                        \
     : (mode) == ROUND_RNA                                                                         \
         ? ROUND((x) + (x), _MM_FROUND_TO_ZERO) - ROUND(x, _MM_FROUND_TO_ZERO)                     \
         : ROUND((x) / 2, _MM_FROUND_TO_NEG_INF) + ROUND((x) / 2, _MM_FROUND_TO_POS_INF))

SPECIALISED doubles round_to_integer(doubles x, int mode)
{
    return TO_INTEGER(ROUND_DOUBLES, x, mode);
}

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

/* Whether a `late` or `fused` unit keeps so many bits that a sum may not fit a double. Its kernel
 * then raises the processor's inexact flag for nothing else, and checks it. */
static inline bool watches_inexact(const struct mfmasim_unit *unit)
{
    const int bits = max_int(max_int(unit->align_bits, unit_merge_bits(unit)),
                             max_int(unit->sum_bits, unit->c_bits));

    return bits + 2 + carry_bits(unit->block + 1) > DOUBLE_BITS;
}

/* The weight of the last of `bits` bits below the power of two `top`, and its inverse. */
static inline doubles lsb_below(doubles top, int bits)
{
    return (doubles)((longs)top - ((int64_t)bits << 52));
}

static inline doubles scale_below(doubles top, int bits)
{
    return (doubles)((uint64_t)(2046 + bits) * (UINT64_C(1) << 52) - (long_words)top);
}

SPECIALISED doubles keep_below(doubles x, doubles top, int bits, int mode)
{
    return round_to_integer(x * scale_below(top, bits), mode) * lsb_below(top, bits);
}

static inline doubles min_normal_of(const struct format *format)
{
    return double_power(format_min_exp(format));
}

/* 2^exp of a value: that of its leading bit, or its format's smallest. */
static inline doubles power_of(doubles x, doubles min_normal)
{
    return doubles_max((doubles)((longs)x & INT64_C(0x7ff) << 52), min_normal);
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
#if SIMD_BITS == 512
    const doubles down = _mm512_add_round_pd(x, y, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);

    return _mm512_mask_add_round_pd(down, _mm512_testn_epi64_mask((raw)down, _mm512_set1_epi64(1)),
                                    x, y, _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC);
#else
    doubles error;
    const doubles sum = two_sum(x, y, &error);
    const longs inexact = (error != 0) & 1,
                overshot = inexact & top_bits((longs)sum ^ (longs)error, 63);

    return (doubles)(((longs)sum - overshot) | inexact);
#endif
}

#endif
