#include "teach/explain/dyadic.h"

#include <assert.h>
#include <string.h>

static void set_bit(struct dyadic *x, int exp)
{
    const int position = exp - DYADIC_LSB;

    assert(position >= 0 && position < DYADIC_BITS);
    x->word[position / 64] |= UINT64_C(1) << position % 64;
}

static struct dyadic of_magnitude(uint128 magnitude, bool negative, int lsb)
{
    struct dyadic x = {.negative = negative};

    for (int exp = lsb; magnitude; exp++, magnitude >>= 1) {
        if (magnitude & 1)
            set_bit(&x, exp);
    }
    return x;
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

struct dyadic dyadic_of_words(const uint64_t *word, int count, int lsb)
{
    const bool negative = word[count - 1] >> 63;
    struct dyadic x = {.negative = negative};
    bool seen_one = false;

    /* Negating inverts the bits above the last one. */
    for (int i = 0; i < 64 * count; i++) {
        const bool bit = word[i / 64] >> i % 64 & 1;

        if (bit != (negative && seen_one))
            set_bit(&x, lsb + i);
        seen_one |= bit;
    }
    return x;
}

bool dyadic_bit(const struct dyadic *x, int exp)
{
    const int position = exp - DYADIC_LSB;

    return position >= 0 && position < DYADIC_BITS && x->word[position / 64] >> position % 64 & 1;
}

int dyadic_lead(const struct dyadic *x)
{
    for (int i = DYADIC_WORDS - 1; i >= 0; i--) {
        if (x->word[i])
            return DYADIC_LSB + 64 * i + leading_bit(x->word[i]);
    }
    return NO_EXP;
}

int dyadic_trail(const struct dyadic *x)
{
    for (int i = 0; i < DYADIC_WORDS; i++) {
        if (x->word[i])
            return DYADIC_LSB + 64 * i + __builtin_ctzll(x->word[i]);
    }
    return -NO_EXP;
}

bool dyadic_is_zero(const struct dyadic *x)
{
    return !x->special && dyadic_lead(x) == NO_EXP;
}

bool dyadic_equal(const struct dyadic *x, const struct dyadic *y)
{
    return x->special == y->special && memcmp(x->word, y->word, sizeof x->word) == 0 &&
           (x->negative == y->negative || dyadic_is_zero(x));
}

bool dyadic_exceeds(const struct dyadic *x, const struct dyadic *y)
{
    int i = DYADIC_WORDS - 1;

    while (i > 0 && x->word[i] == y->word[i])
        i--;
    return x->word[i] > y->word[i];
}

struct dyadic dyadic_add(const struct dyadic *x, const struct dyadic *y)
{
    if (x->special || y->special)
        return dyadic_of_special(x->special | y->special);

    const bool swap = dyadic_exceeds(y, x), subtract = x->negative != y->negative;
    const struct dyadic *small = swap ? x : y;
    struct dyadic sum = swap ? *y : *x;
    uint128 carry = subtract;

    for (int i = 0; i < DYADIC_WORDS; i++) {
        carry += (uint128)sum.word[i] + (subtract ? ~small->word[i] : small->word[i]);
        sum.word[i] = (uint64_t)carry;
        carry >>= 64;
    }
    sum.negative &= !dyadic_is_zero(&sum);
    return sum;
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

    const struct dyadic last_bit = of_magnitude(1, x->negative, lsb);
    struct dyadic whole = {.negative = x->negative};

    for (int exp = dyadic_lead(x); exp >= lsb; exp--) {
        if (dyadic_bit(x, exp))
            set_bit(&whole, exp);
    }
    if (rounds_away(mode, x->negative, dyadic_bit(x, lsb), dyadic_bit(x, lsb - 1),
                    dyadic_trail(x) < lsb - 1))
        return dyadic_add(&whole, &last_bit);
    return whole;
}
