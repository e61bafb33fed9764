/* Exact values as people read them: a sign and a wide magnitude, or an infinity or NaN. */
#ifndef EXPLAIN_DYADIC_H
#define EXPLAIN_DYADIC_H

#include "arith/wide.h"
#include "tables/message.h"

enum { DYADIC_BITS = 64 * WIDE_WORDS };

struct dyadic {
    unsigned special;
    bool negative;
    struct wide magnitude; /* 0 if special */
};

struct dyadic dyadic_of(int128 value, int lsb);
struct dyadic dyadic_of_special(unsigned special);
struct dyadic dyadic_of_term(const struct term *term);
struct dyadic dyadic_of_pattern(const struct format *format, uint64_t bits);
struct dyadic dyadic_of_wide(struct wide value);

/* The magnitude's bit of weight 2^exp, for any exp. */
bool dyadic_bit(const struct dyadic *x, int exp);

/* The exponents of the first and the last one; NO_EXP and -NO_EXP if there is none. */
int dyadic_lead(const struct dyadic *x);
int dyadic_trail(const struct dyadic *x);

bool dyadic_is_zero(const struct dyadic *x);

/* The zeros are equal, and NaN equals itself. */
bool dyadic_equal(const struct dyadic *x, const struct dyadic *y);

/* Whether x has the larger magnitude. Both are finite. */
bool dyadic_exceeds(const struct dyadic *x, const struct dyadic *y);

struct dyadic dyadic_add(const struct dyadic *x, const struct dyadic *y);
struct dyadic dyadic_subtract(const struct dyadic *x, const struct dyadic *y);

/* To a multiple of 2^lsb. */
struct dyadic dyadic_round(const struct dyadic *x, int lsb, int mode);

/* x * 2^scale in decimal, with up to `digits` (at most 30) significant digits and a "~" in front
 * if those are not all. */
struct phrase dyadic_decimal(const struct dyadic *x, int scale, int digits);

/* For tables and sentences: ten digits, or a power of two as such if that needs more. */
struct phrase dyadic_brief(const struct dyadic *x);

enum { DYADIC_HEX_SIZE = DYADIC_BITS / 4 + 16 };

/* Every bit, as a C hex float. Returns `text`. */
const char *dyadic_hex(const struct dyadic *x, char text[DYADIC_HEX_SIZE]);

#endif
