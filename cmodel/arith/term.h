/* Operands and products, unpacked. */
#ifndef ARITH_TERM_H
#define ARITH_TERM_H

#include "tables/format.h"

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;

/* A body that is compiled afresh for each caller's constant arguments. */
#define SPECIALISED static inline __attribute__((always_inline))

/* Chosen so that the special value of a sum is the OR of its terms'. */
enum special { FINITE = 0, PLUS_INFINITY = 1, MINUS_INFINITY = 2, NOT_A_NUMBER = 3 };

/* The largest exponent among no terms at all. */
enum { NO_EXP = -32768 };

/* The number +-sig * 2^(exp - frac). It is never normalised: a subnormal or a zero has its
 * format's smallest exponent, and a product has the sum of its factors' exponents. */
struct term {
    uint128 sig; /* 0 for an infinite or NaN input */
    int exp, frac;
    unsigned special;
    bool negative;
};

static inline int max_int(int x, int y)
{
    return x > y ? x : y;
}

static inline int min_int(int x, int y)
{
    return x < y ? x : y;
}

static inline size_t min_size(size_t x, size_t y)
{
    return x < y ? x : y;
}

/* Signs are random data, so these do not branch. */
static inline int64_t with_sign(uint64_t magnitude, bool negative)
{
    return (int64_t)((magnitude ^ -(uint64_t)negative) + negative);
}

static inline int128 with_sign128(uint128 magnitude, bool negative)
{
    return (int128)((magnitude ^ -(uint128)negative) + negative);
}

static inline uint128 magnitude_of(int128 value)
{
    return (uint128)with_sign128((uint128)value, value < 0);
}

/* The position of the leading one; `value` is not 0. */
static inline int leading_bit(uint128 value)
{
    const uint64_t high = (uint64_t)(value >> 64);

    return high ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll((uint64_t)value);
}

/* The exponent of a term's last bit. */
static inline int term_lsb(const struct term *term)
{
    return term->exp - term->frac;
}

/* The signed significand of a term that is not a product of f64. */
static inline int64_t term_signed(const struct term *term)
{
    return with_sign((uint64_t)term->sig, term->negative);
}

/* The exponent of a non-zero term's leading one. */
static inline int term_lead(const struct term *term)
{
    return term_lsb(term) + leading_bit(term->sig);
}

static inline unsigned signed_infinity(bool negative)
{
    return negative ? MINUS_INFINITY : PLUS_INFINITY;
}

static inline bool is_special(const struct format *format, uint64_t bits)
{
    if (format->kind == FORMAT_FNUZ)
        return bits == format->sign_bit;
    return (bits & format->magnitude_mask) > format->largest;
}

static inline unsigned special_of(const struct format *format, uint64_t bits)
{
    if (!is_special(format, bits))
        return FINITE;
    if (format->kind == FORMAT_IEEE && (bits & format->magnitude_mask) == format_infinity(format))
        return signed_infinity(bits & format->sign_bit);
    return NOT_A_NUMBER;
}

/* Unpacks a floating-point pattern as if no value were special, dropping its ignored bits. */
static inline struct term unpack_finite(const struct format *format, uint64_t bits)
{
    const uint64_t magnitude = (bits & format->magnitude_mask) >> format->pad_bits;
    const int field = max_int((int)(magnitude >> format->frac_bits), 1);

    /* What stays of a normal number's exponent field is its hidden bit. */
    return (struct term){.sig = magnitude - ((uint64_t)(field - 1) << format->frac_bits),
                         .exp = field - format->bias,
                         .frac = format->frac_bits,
                         .negative = bits & format->sign_bit};
}

static inline struct term unpack(const struct format *format, uint64_t bits)
{
    struct term term = unpack_finite(format, bits);

    term.special = special_of(format, bits);
    term.sig = term.special ? 0 : term.sig;
    return term;
}

static inline bool is_subnormal(const struct format *format, uint64_t bits)
{
    return (bits & format->magnitude_mask) - 1 < format->fraction_mask;
}

/* The value of a two's complement pattern. */
static inline int64_t unpack_integer(const struct format *format, uint64_t bits)
{
    return (int64_t)(bits ^ format->sign_bit) - (int64_t)format->sign_bit;
}

#endif
