#include "arith/wide.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* Room above the largest term's leading one: the carries of MAX_BLOCK + 1 terms, and a sign. */
enum { HEADROOM = 8 };

enum { LOWEST_BIT = -2 * 1074 }; /* of any product of doubles */

void wide_clear(struct wide *x, int lsb, int msb)
{
    x->lsb = lsb;
    x->top = (msb - lsb) / 64;
    assert(x->top < WIDE_WORDS);
    for (int i = 0; i <= x->top; i++)
        x->word[i] = 0;
}

void wide_add(struct wide *x, uint128 magnitude, bool negative, int lsb)
{
    const int offset = lsb - x->lsb, shift = offset % 64;
    const uint64_t invert = -(uint64_t)negative;
    uint64_t piece = (uint64_t)magnitude << shift;
    uint128 rest = magnitude >> (64 - shift), carry = negative;

    for (int i = offset / 64; i <= x->top; i++) {
        carry += (uint128)x->word[i] + (piece ^ invert);
        x->word[i] = (uint64_t)carry;
        carry >>= 64;
        piece = (uint64_t)rest;
        rest >>= 64;
    }
}

void wide_accumulate(struct wide *x, const struct wide *y, bool subtract)
{
    uint128 carry = subtract;

    for (int i = 0; i <= x->top; i++, carry >>= 64) {
        carry += (uint128)x->word[i] + (wide_bits(y, x->lsb + 64 * i) ^ -(uint64_t)subtract);
        x->word[i] = (uint64_t)carry;
    }
}

void wide_sum(struct wide *sum, const struct term *terms, int count)
{
    int lsb = -NO_EXP, lead = NO_EXP;

    for (int i = 0; i < count; i++) {
        if (terms[i].sig) {
            lsb = min_int(lsb, term_lsb(&terms[i]));
            lead = max_int(lead, term_lead(&terms[i]));
        }
    }
    if (lead == NO_EXP)
        lsb = lead = 0;
    wide_clear(sum, lsb, lead + HEADROOM);
    for (int i = 0; i < count; i++) {
        if (terms[i].sig)
            wide_add(sum, terms[i].sig, terms[i].negative, term_lsb(&terms[i]));
    }
}

struct wide wide_of_words(const uint64_t *word, int count, int lsb)
{
    struct wide x = {.lsb = lsb, .top = count - 1};

    memcpy(x.word, word, (size_t)count * sizeof *word);
    return x;
}

struct wide wide_magnitude(const struct wide *x)
{
    struct wide magnitude = {.lsb = x->lsb, .top = x->top + 1}; /* for the most negative x */

    assert(magnitude.top < WIDE_WORDS);
    wide_accumulate(&magnitude, x, wide_is_negative(x));
    return magnitude;
}

static uint64_t sign_word(const struct wide *x)
{
    return -(uint64_t)wide_is_negative(x);
}

int wide_lead(const struct wide *x)
{
    for (int i = x->top; i >= 0; i--) {
        if (x->word[i] != sign_word(x))
            return x->lsb + 64 * i + leading_bit(x->word[i] ^ sign_word(x));
    }
    return NO_EXP;
}

int wide_trail(const struct wide *x)
{
    for (int i = 0; i <= x->top; i++) {
        if (x->word[i])
            return x->lsb + 64 * i + __builtin_ctzll(x->word[i]);
    }
    return -NO_EXP;
}

/* Word `index` of x extended without end, by zeros below and the sign above. */
static uint64_t word_at(const struct wide *x, int index)
{
    if (index < 0)
        return 0;
    return index <= x->top ? x->word[index] : sign_word(x);
}

uint64_t wide_bits(const struct wide *x, int lsb)
{
    const int offset = lsb - x->lsb, shift = offset & 63, index = (offset - shift) / 64;

    return (uint64_t)(((uint128)word_at(x, index + 1) << 64 | word_at(x, index)) >> shift);
}

int128 wide_to_odd(const struct wide *x, int lsb)
{
    const bool sticky = wide_trail(x) < lsb;

    return (int128)((uint128)wide_bits(x, lsb + 64) << 64 | wide_bits(x, lsb) | sticky);
}

/* Leaves more bits than any format keeps, with those of stochastic rounding below them. */
static int working_lsb(const struct wide *x)
{
    return max_int(wide_lead(x), x->lsb) - 100;
}

struct normal wide_normalise(const struct format *format, const struct wide *x, int bits)
{
    const int lsb = working_lsb(x);

    return normalise(format, wide_to_odd(x, lsb), lsb, bits);
}

struct normal wide_normalise_result(const struct mfmasim_unit *unit, const struct wide *x,
                                    uint32_t random)
{
    const int lsb = working_lsb(x);

    return normalise_result(unit, wide_to_odd(x, lsb), lsb, random);
}

/* Digits of either sign, each at most half the base, cannot cancel the ones above them. */
long double wide_value(const struct wide *x)
{
    long double value = 0, weight = ldexpl(1, x->lsb);
    int64_t rest = 0;

    for (int bit = 0; bit <= 64 * (x->top + 1); bit += 32) {
        rest += (uint32_t)wide_bits(x, x->lsb + bit);

        const int32_t digit = (int32_t)rest;

        value += digit * weight;
        weight *= 0x1p32L;
        rest = (rest - digit) >> 32;
    }
    return value;
}

static struct term split(double value)
{
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);
    return unpack_finite(&f64_format, bits);
}

/* With a sum for each sign, a carry seldom goes past a product's own three words. A single sum
 * would carry through all of its words whenever it crossed zero. */
static inline void add_product(struct wide of_sign[2], double a, double b)
{
    const struct term x = split(a), y = split(b);
    const int offset = term_lsb(&x) + term_lsb(&y) - LOWEST_BIT, shift = offset & 63;
    const uint128 product = (uint128)(uint64_t)x.sig * (uint64_t)y.sig, low = product << shift;
    uint64_t *word = &of_sign[x.negative != y.negative].word[offset >> 6];
    const uint128 sum = ((uint128)word[1] << 64 | word[0]) + low;
    uint64_t carry = ((uint64_t)(product >> 65) >> (63 - shift)) + (sum < low);

    *word++ = (uint64_t)sum;
    *word++ = (uint64_t)(sum >> 64);
    for (; __builtin_add_overflow(*word, carry, word); word++)
        carry = 1;
}

void wide_dot(struct wide *sum, const double *a, const double *b, size_t k, double c)
{
    const struct wide zero = {.lsb = LOWEST_BIT, .top = WIDE_WORDS - 1};
    struct wide of_sign[2] = {zero, zero};
    int first = 0, last = zero.top;

    add_product(of_sign, c, 1);
    for (size_t i = 0; i < k; i++)
        add_product(of_sign, a[i], b[i]);
    while (last > 0 && of_sign[0].word[last] == of_sign[1].word[last])
        last--;
    while (first < last && of_sign[0].word[first] == of_sign[1].word[first])
        first++;
    wide_clear(sum, LOWEST_BIT + 64 * first, LOWEST_BIT + 64 * (last + 1));
    wide_accumulate(sum, &of_sign[0], false);
    wide_accumulate(sum, &of_sign[1], true);
}
