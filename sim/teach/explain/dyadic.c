#include "teach/explain/dyadic.h"

static struct dyadic of_magnitude(uint128 magnitude, bool negative, int lsb)
{
    const uint64_t words[] = {(uint64_t)magnitude, (uint64_t)(magnitude >> 64), 0};

    return (struct dyadic){FINITE, negative, wide_of_words(words, 3, lsb)};
}

struct dyadic dyadic_of(int128 value, int lsb)
{
    return of_magnitude(magnitude_of(value), value < 0, lsb);
}

struct dyadic dyadic_of_special(unsigned special)
{
    return (struct dyadic){.special = special, .negative = special == MINUS_INFINITY};
}

struct dyadic dyadic_of_term(const struct term *term)
{
    if (term->special)
        return dyadic_of_special(term->special);
    return of_magnitude(term->sig, term->negative, term_lsb(term));
}

struct dyadic dyadic_of_pattern(const struct format *format, uint64_t bits)
{
    if (format->kind == FORMAT_INTEGER)
        return dyadic_of(unpack_integer(format, bits), 0);

    const struct term term = unpack(format, bits);

    return dyadic_of_term(&term);
}

struct dyadic dyadic_of_wide(struct wide value)
{
    return (struct dyadic){FINITE, wide_is_negative(&value), wide_magnitude(&value)};
}

bool dyadic_bit(const struct dyadic *x, int exp)
{
    return wide_bits(&x->magnitude, exp) & 1;
}

int dyadic_lead(const struct dyadic *x)
{
    return wide_lead(&x->magnitude);
}

int dyadic_trail(const struct dyadic *x)
{
    return wide_trail(&x->magnitude);
}

bool dyadic_is_zero(const struct dyadic *x)
{
    return !x->special && dyadic_lead(x) == NO_EXP;
}

/* Of the magnitudes, each negated if its flag says so. */
static struct wide signed_sum(const struct dyadic *x, bool minus_x, const struct dyadic *y,
                              bool minus_y)
{
    const int lead = max_int(dyadic_lead(x), dyadic_lead(y));
    struct wide sum = {0};

    if (lead != NO_EXP)
        wide_clear(&sum, min_int(dyadic_trail(x), dyadic_trail(y)), lead + 2);
    wide_accumulate(&sum, &x->magnitude, minus_x);
    wide_accumulate(&sum, &y->magnitude, minus_y);
    return sum;
}

bool dyadic_equal(const struct dyadic *x, const struct dyadic *y)
{
    return x->special == y->special && !dyadic_exceeds(x, y) && !dyadic_exceeds(y, x) &&
           (x->negative == y->negative || dyadic_is_zero(x));
}

bool dyadic_exceeds(const struct dyadic *x, const struct dyadic *y)
{
    const struct wide shortfall = signed_sum(x, true, y, false);

    return wide_is_negative(&shortfall);
}

struct dyadic dyadic_add(const struct dyadic *x, const struct dyadic *y)
{
    if (x->special || y->special)
        return dyadic_of_special(x->special | y->special);
    return dyadic_of_wide(signed_sum(x, x->negative, y, y->negative));
}

struct dyadic dyadic_subtract(const struct dyadic *x, const struct dyadic *y)
{
    struct dyadic opposite = *y;

    opposite.negative = !y->negative;
    if (y->special && y->special != NOT_A_NUMBER)
        opposite.special = signed_infinity(opposite.negative);
    return dyadic_add(x, &opposite);
}

struct dyadic dyadic_round(const struct dyadic *x, int lsb, int mode)
{
    if (dyadic_trail(x) >= lsb)
        return *x;

    struct dyadic whole = {.negative = x->negative};

    wide_clear(&whole.magnitude, lsb, max_int(dyadic_lead(x), lsb) + 2);
    wide_accumulate(&whole.magnitude, &x->magnitude, false);
    if (rounds_away(mode, x->negative, dyadic_bit(x, lsb), dyadic_bit(x, lsb - 1),
                    dyadic_trail(x) < lsb - 1))
        wide_add(&whole.magnitude, 1, false, lsb);
    return whole;
}
