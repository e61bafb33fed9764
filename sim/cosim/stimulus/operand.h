/* Building operands from a sign, an exponent and a kind of fraction. */
#ifndef STIMULUS_OPERAND_H
#define STIMULUS_OPERAND_H

#include "base/random.h"

/* Fractions are left-aligned in 64 bits, so one serves any format. */
#define ALL_ONES UINT64_MAX

enum { FRACTION_KINDS = 128 };

/* What building a pattern needs of its format, worked out once. */
struct mould {
    int frac_bits, pad_bits;
    int min_exp, max_exp;
    int sig_drop; /* from bit 62 down to the hidden bit */
    uint64_t sign, hidden_bit, magnitude_mask, largest;
    bool minus_zero;
    struct {
        uint64_t random, ones;
    } fraction[FRACTION_KINDS];
};

void mould_init(struct mould *mould, const struct format *format);

/* The finite pattern next below +-1.fraction * 2^exp: the largest above the format's range, and
 * a subnormal or zero below it. */
static inline uint64_t cast(const struct mould *mould, bool negative, int exp, uint64_t fraction)
{
    const uint64_t sig = fraction >> 2 | UINT64_C(1) << 62;
    const int above = min_int(exp, mould->max_exp) - mould->min_exp, field = max_int(above, 0);
    const int drop = mould->sig_drop + field - above;
    const uint64_t raw = (uint64_t)field * mould->hidden_bit + (sig >> min_int(drop, 63));
    const uint64_t magnitude =
        (raw < mould->largest ? raw : mould->largest) & mould->magnitude_mask;
    const bool signed_result = negative & (mould->minus_zero | (magnitude != 0));

    return magnitude | (mould->sign & -(uint64_t)signed_result);
}

/* The same, in fewer steps, for an exponent from min_exp to below max_exp. */
static inline uint64_t cast_normal(const struct mould *mould, bool negative, int exp,
                                   uint64_t fraction)
{
    const uint64_t field = (uint64_t)(exp - mould->min_exp + 1) * mould->hidden_bit;

    return (mould->sign & -(uint64_t)negative) |
           ((field | fraction >> (mould->sig_drop + 2)) & mould->magnitude_mask);
}

/* Takes its kind from bits 1 to 7, and its random part from the top. */
static inline uint64_t patterned_fraction(const struct mould *mould, uint64_t bits)
{
    const uint64_t kind = (bits >> 1) % FRACTION_KINDS;

    return (bits & mould->fraction[kind].random) | mould->fraction[kind].ones;
}

/* A random sign and a patterned fraction.  */
static inline uint64_t cast_random(const struct mould *mould, int exp, uint64_t bits)
{
    return cast(mould, bits & 1, exp, patterned_fraction(mould, bits));
}

#endif
