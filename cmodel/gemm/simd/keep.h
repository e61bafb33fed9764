/* Rounding vectors of doubles, in every mode. Nothing here raises the inexact flag but the sums. */
#ifndef SIMD_KEEP_H
#define SIMD_KEEP_H

#include "gemm/simd/vector.h"
#include "tables/key.h"

enum { DOUBLE_BITS = 53, FEW_BITS = DOUBLE_BITS - 2 };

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

static inline doubles with_sign_of(doubles x, doubles magnitude)
{
    return (doubles)((longs)magnitude | ((longs)x & INT64_MIN));
}

/* Two more ways to keep bits, for results of at most FEW_BITS bits. A zero may lose its sign.
 * keep_nudged adds `nudge` times `top`, which is less than a last place, to the magnitude of x, and
 * then cuts it. */
#if SIMD_BITS == 512
/* Beside a large offset, the last bit of a double is the last to keep. */
static inline doubles offset_for(int bits)
{
    return 1.5 * double_power(DOUBLE_BITS - 1 - bits);
}

#define FUSED_IN(mode, x, y, z)                                                                    \
    (doubles) _mm512_fmadd_round_pd(x, y, z, _MM_FROUND_##mode | _MM_FROUND_NO_EXC)

static inline doubles keep_nudged(doubles x, doubles top, int bits, doubles nudge)
{
    const doubles away = with_sign_of(x, top), offset = offset_for(bits);

    return fused_doubles(away, -offset,
                         FUSED_IN(TO_ZERO, away, offset, FUSED_IN(TO_ZERO, away, nudge, x)));
}

SPECIALISED doubles keep_few_below(doubles x, doubles top, int bits, int mode)
{
    const doubles offset = offset_for(bits);

    if (mode == ROUND_RNA)
        return keep_nudged(x, top, bits, double_power(-bits - 1));
    if (mode == ROUND_RZ)
        top = with_sign_of(x, top);
    return fused_doubles(top, -offset,
                         mode == ROUND_RNE  ? FUSED_IN(TO_NEAREST_INT, top, offset, x)
                         : mode == ROUND_RZ ? FUSED_IN(TO_ZERO, top, offset, x)
                         : mode == ROUND_RD ? FUSED_IN(TO_NEG_INF, top, offset, x)
                         : mode == ROUND_RU ? FUSED_IN(TO_POS_INF, top, offset, x)
                                            : add_to_odd(top * offset, x));
}
#else
static inline doubles keep_nudged(doubles x, doubles top, int bits, doubles nudge)
{
    const doubles places = absolute(x) * scale_below(top, bits),
                  whole = round_to_integer(places, ROUND_RZ);
    const longs carries =
        places - whole >= fused_doubles(nudge, -double_power(bits), doubles_of(1));

    return with_sign_of(x, (whole + where(carries, doubles_of(1))) * lsb_below(top, bits));
}

SPECIALISED doubles keep_few_below(doubles x, doubles top, int bits, int mode)
{
    return keep_below(x, top, bits, mode);
}
#endif

/* Whether a zero from those two, in `mode`, needs its sign back. */
SPECIALISED bool loses_sign(int mode)
{
    return SIMD_BITS == 512 || mode == ROUND_RNA;
}

#endif
