/* The one big number: a two's complement integer of as many words as it needs, times 2^lsb. */
#ifndef ARITH_WIDE_H
#define ARITH_WIDE_H

#include "arith/round.h"

/* From the last bit of the smallest product of f64 to the carries above the largest, and more. */
enum { WIDE_WORDS = 72 };

/* All zeros is the number 0. */
struct wide {
    int lsb; /* the exponent of bit 0 */
    int top; /* the index of the last word */
    uint64_t word[WIDE_WORDS];
};

/* Sets x to 0, with whole words from 2^lsb up to a sign bit of at least 2^msb. */
void wide_clear(struct wide *x, int lsb, int msb);

/* Adds +-magnitude * 2^lsb, where `lsb` is no lower than x's. The sum wraps at x's last word. */
void wide_add(struct wide *x, uint128 magnitude, bool negative, int lsb);

/* The same for +-y, whose bits below x's last are dropped first. */
void wide_accumulate(struct wide *x, const struct wide *y, bool subtract);

/* Sets `sum` to that of up to MAX_BLOCK + 1 terms. */
void wide_sum(struct wide *sum, const struct term *terms, int count);

/* Sets `sum` to c plus any number of products of finite doubles. */
void wide_dot(struct wide *sum, const double *a, const double *b, size_t k, double c);

/* The lowest word comes first. */
struct wide wide_of_words(const uint64_t *word, int count, int lsb);

struct wide wide_magnitude(const struct wide *x);

static inline bool wide_is_negative(const struct wide *x)
{
    return x->word[x->top] >> 63;
}

/* The exponents of the first bit that differs from the sign, and of the last one; NO_EXP and
 * -NO_EXP if there is none. */
int wide_lead(const struct wide *x);
int wide_trail(const struct wide *x);

/* The 64 bits from 2^lsb upwards. */
uint64_t wide_bits(const struct wide *x, int lsb);

/* x in units of 2^lsb, rounded to odd. It must fit. */
int128 wide_to_odd(const struct wide *x, int lsb);

struct normal wide_normalise(const struct format *format, const struct wide *x, int bits);

/* As normalise_result. */
struct normal wide_normalise_result(const struct mfmasim_unit *unit, const struct wide *x,
                                    uint32_t random);

/* Correct but for the last bit or two of a long double. */
long double wide_value(const struct wide *x);

#endif
