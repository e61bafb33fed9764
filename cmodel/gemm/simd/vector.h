/* Vectors of SIMD_BITS bits: 256 with AVX2, FMA and F16C, or 512 with AVX-512. The kernels are
 * written once on these, and compiled for each. */
#ifndef SIMD_VECTOR_H
#define SIMD_VECTOR_H

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

#include "arith/term.h"

#if SIMD_BITS == 512
#define INTRINSIC(name) _mm512_##name
#define PER_WIDTH(name) name##_512
typedef __m512i raw;
#else
#define INTRINSIC(name) _mm256_##name
#define PER_WIDTH(name) name##_256
typedef __m256i raw;
#endif

enum { FLOAT_LANES = SIMD_BITS / 32, DOUBLE_LANES = SIMD_BITS / 64 };

typedef int16_t shorts __attribute__((vector_size(SIMD_BITS / 8)));
typedef int32_t ints __attribute__((vector_size(SIMD_BITS / 8)));
typedef uint32_t words __attribute__((vector_size(SIMD_BITS / 8)));
typedef int64_t longs __attribute__((vector_size(SIMD_BITS / 8)));
typedef uint64_t long_words __attribute__((vector_size(SIMD_BITS / 8)));
typedef float floats __attribute__((vector_size(SIMD_BITS / 8)));
typedef double doubles __attribute__((vector_size(SIMD_BITS / 8)));
typedef float half_floats __attribute__((vector_size(SIMD_BITS / 16)));
typedef uint8_t half_bytes __attribute__((vector_size(SIMD_BITS / 16)));
typedef int32_t half_ints __attribute__((vector_size(SIMD_BITS / 16)));

#if SIMD_BITS == 512
#define ROUND_FLOATS(x, mode) (floats) _mm512_roundscale_ps(x, (mode) | _MM_FROUND_NO_EXC)
#define ROUND_DOUBLES(x, mode) (doubles) _mm512_roundscale_pd(x, (mode) | _MM_FROUND_NO_EXC)

static inline bool any_negative(ints x)
{
    return _mm512_movepi32_mask((raw)x) != 0;
}

static inline ints floored(floats x)
{
    return (ints)_mm512_cvt_roundps_epi32(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

/* Sets the last bit of `x` where `above` is more than `below`, which is less than 2^31. */
static inline ints odd_where_above(ints x, words above, words below)
{
    return (ints)_mm512_mask_or_epi32((raw)x, _mm512_cmpgt_epu32_mask((raw)above, (raw)below),
                                      (raw)x, _mm512_set1_epi32(1));
}

static inline half_ints half_of(ints x, int half)
{
    return (half_ints)(half ? _mm512_extracti64x4_epi64((raw)x, 1)
                            : _mm512_castsi512_si256((raw)x));
}

static inline floats narrowed(doubles low, doubles high)
{
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(low)), _mm512_cvtpd_ps(high),
                              1);
}

static inline longs widened_ints(ints x, int half)
{
    return (longs)_mm512_cvtepi32_epi64((__m256i)half_of(x, half));
}

static inline doubles to_doubles(ints x, int half)
{
    return _mm512_cvtepi32_pd((__m256i)half_of(x, half));
}
#else
#define ROUND_FLOATS(x, mode) (floats) _mm256_round_ps(x, (mode) | _MM_FROUND_NO_EXC)
#define ROUND_DOUBLES(x, mode) (doubles) _mm256_round_pd(x, (mode) | _MM_FROUND_NO_EXC)

static inline bool any_negative(ints x)
{
    return _mm256_movemask_ps((floats)x) != 0;
}

static inline ints floored(floats x)
{
    return (ints)_mm256_cvttps_epi32(ROUND_FLOATS(x, _MM_FROUND_TO_NEG_INF));
}

static inline ints odd_where_above(ints x, words above, words below)
{
    return x | (ints)(((below - above) | above) >> 31);
}

static inline half_ints half_of(ints x, int half)
{
    return (half_ints)(half ? _mm256_extracti128_si256((raw)x, 1) : _mm256_castsi256_si128((raw)x));
}

static inline floats narrowed(doubles low, doubles high)
{
    return _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low));
}

static inline longs widened_ints(ints x, int half)
{
    return (longs)_mm256_cvtepi32_epi64((__m128i)half_of(x, half));
}

static inline doubles to_doubles(ints x, int half)
{
    return _mm256_cvtepi32_pd((__m128i)half_of(x, half));
}
#endif

static inline doubles widened(floats x, int half)
{
    return INTRINSIC(cvtps_pd)((half_floats)half_of((ints)x, half));
}

static inline shorts shorts_of(int value)
{
    return (shorts)INTRINSIC(set1_epi16)((short)value);
}

static inline ints ints_of(int value)
{
    return (ints)INTRINSIC(set1_epi32)(value);
}

static inline floats floats_of(float value)
{
    return INTRINSIC(set1_ps)(value);
}

static inline doubles doubles_of(double value)
{
    return INTRINSIC(set1_pd)(value);
}

static inline shorts shorts_max(shorts x, shorts y)
{
    return (shorts)INTRINSIC(max_epi16)((raw)x, (raw)y);
}

static inline ints ints_max(ints x, ints y)
{
    return (ints)INTRINSIC(max_epi32)((raw)x, (raw)y);
}

static inline ints ints_min(ints x, ints y)
{
    return (ints)INTRINSIC(min_epi32)((raw)x, (raw)y);
}

static inline words magnitudes(ints x)
{
    return (words)INTRINSIC(abs_epi32)((raw)x);
}

static inline doubles doubles_max(doubles x, doubles y)
{
    return INTRINSIC(max_pd)(x, y);
}

/* Unlike C's operators, these take any count and any sign, and wrap. */
static inline ints floor_shift(ints x, ints count)
{
    return (ints)INTRINSIC(srav_epi32)((raw)x, (raw)count);
}

static inline ints left_shift(ints x, ints count)
{
    return (ints)INTRINSIC(sllv_epi32)((raw)x, (raw)count);
}

static inline ints left_by(ints x, int count)
{
    return (ints)INTRINSIC(slli_epi32)((raw)x, (unsigned char)count);
}

static inline longs top_bits(longs x, int dropped)
{
    return (longs)INTRINSIC(srli_epi64)((raw)x, (unsigned char)dropped);
}

static inline ints wrapping_add(ints x, ints y)
{
    return (ints)INTRINSIC(add_epi32)((raw)x, (raw)y);
}

static inline floats fused_floats(floats x, floats y, floats z)
{
    return INTRINSIC(fmadd_ps)(x, y, z);
}

static inline doubles fused_doubles(doubles x, doubles y, doubles z)
{
    return INTRINSIC(fmadd_pd)(x, y, z);
}

/* In the current rounding mode. */
static inline floats to_floats(ints x)
{
    return INTRINSIC(cvtepi32_ps)((raw)x);
}

/* To f16 and back, to nearest-even in any rounding mode. */
static inline floats through_f16(floats x)
{
    return INTRINSIC(cvtph_ps)(INTRINSIC(cvtps_ph)(x, _MM_FROUND_TO_NEAREST_INT));
}

static inline ints truncated(floats x)
{
    return (ints)INTRINSIC(cvttps_epi32)(x);
}

/* `x` where a comparison's lane is true, and +0 elsewhere. */
static inline doubles where(longs condition, doubles x)
{
    return (doubles)(condition & (longs)x);
}

static inline bool anywhere(longs condition)
{
    return any_negative((ints)condition);
}

static inline doubles absolute(doubles x)
{
    return (doubles)((longs)x & INT64_MAX);
}

static inline doubles double_power(int exp)
{
    return (doubles)((longs){0} + ((int64_t)(exp + 1023) << 52));
}

#endif
