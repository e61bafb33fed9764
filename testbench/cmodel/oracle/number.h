/* The oracle's formats and rounding. Like the rest of this folder, it is written from
 * docs/arithmetic.md alone and shares neither code nor tables with the library.
 *
 * Every format's values fit a double exactly, so a double carries a value between steps.
 * All arithmetic on values is MPFR's. The prefix `oracle_` keeps these names apart from the
 * internal ones of a static libmfmasim. */
#ifndef ORACLE_NUMBER_H
#define ORACLE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

#include <mpfr.h>

enum format_kind {
    KIND_IEEE,   /* the top exponent field holds infinities and NaNs */
    KIND_FNUZ,   /* the pattern of -0 is the only NaN */
    KIND_E4M3,   /* the all-ones magnitude is the only NaN */
    KIND_FINITE, /* every pattern is a number */
    KIND_INTEGER /* `fraction` counts every bit but the sign */
};

struct format {
    char name[16];
    enum format_kind kind;
    int exponent, fraction; /* field widths */
    int bias;
    int ignored; /* stored bits below the fraction */
};

enum mode { RNE, RNA, RZ, RD, RU, RO, MODE_COUNT, SR = MODE_COUNT };

/* Aborts on an unknown name. */
struct format oracle_format_named(const char *name);
struct format oracle_format_ieee(int exponent, int fraction);

int oracle_bits(const struct format *format);
int oracle_emin(const struct format *format);
int oracle_emax(const struct format *format);
double oracle_largest(const struct format *format);

/* The pattern with these fields, and with zeros in the ignored bits. */
uint64_t oracle_pack(const struct format *format, bool negative, uint64_t field, uint64_t fraction);

double oracle_value(const struct format *format, uint64_t bits);

/* The pattern nearest to `value`, ties to even; out of range as in mfmasim_encode. */
uint64_t oracle_nearest(const struct format *format, double value);

/* The exponent of x's leading bit, or `lowest` if that is higher or x is not a non-zero number. */
int oracle_leading_exponent(mpfr_srcptr x, int lowest);

/* Rounds x to a multiple of 2^lsb. A zero result keeps the sign of x. */
void oracle_round_to_multiple(mpfr_ptr x, int lsb, enum mode mode);

/* Takes an MPFR function's return value, and aborts if the function had to round. */
void exactly(int ternary);

/* 2^count - 1, for a count of 0 to 64. */
uint64_t ones(int count);

#endif
