#include "number.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct format named_formats[] = {
    {"f64", KIND_IEEE, 11, 52, 1023, 0}, {"f32", KIND_IEEE, 8, 23, 127, 0},
    {"xf32", KIND_IEEE, 8, 10, 127, 13}, {"tf32", KIND_IEEE, 8, 10, 127, 13},
    {"f16", KIND_IEEE, 5, 10, 15, 0},    {"bf16", KIND_IEEE, 8, 7, 127, 0},
    {"fp8", KIND_FNUZ, 4, 3, 8, 0},      {"bf8", KIND_FNUZ, 5, 2, 16, 0},
    {"e4m3", KIND_E4M3, 4, 3, 7, 0},     {"e5m2", KIND_IEEE, 5, 2, 15, 0},
    {"e2m3", KIND_FINITE, 2, 3, 1, 0},   {"e3m2", KIND_FINITE, 3, 2, 3, 0},
    {"e2m1", KIND_FINITE, 2, 1, 1, 0},   {"i8", KIND_INTEGER, 0, 7, 0, 0},
    {"i32", KIND_INTEGER, 0, 31, 0, 0},
};

void exactly(int ternary)
{
    if (ternary != 0) {
        fputs("oracle: a step that must be exact was rounded\n", stderr);
        abort();
    }
}

uint64_t ones(int count)
{
    assert(count >= 0 && count <= 64);
    return count == 0 ? 0 : UINT64_MAX >> (64 - count);
}

struct format oracle_format_named(const char *name)
{
    for (size_t i = 0; i < sizeof named_formats / sizeof *named_formats; i++)
        if (strcmp(named_formats[i].name, name) == 0)
            return named_formats[i];

    fprintf(stderr, "oracle: no format is named %s\n", name);
    abort();
}

struct format oracle_format_ieee(int exponent, int fraction)
{
    struct format format = {"", KIND_IEEE, exponent, fraction, (1 << (exponent - 1)) - 1, 0};

    snprintf(format.name, sizeof format.name, "ieee-e%hhum%hhu", (unsigned char)exponent,
             (unsigned char)fraction);
    return format;
}

int oracle_bits(const struct format *format)
{
    return 1 + format->exponent + format->fraction + format->ignored;
}

int oracle_emin(const struct format *format)
{
    return 1 - format->bias;
}

int oracle_emax(const struct format *format)
{
    return (1 << format->exponent) - (format->kind == KIND_IEEE ? 2 : 1) - format->bias;
}

double oracle_largest(const struct format *format)
{
    const uint64_t sig = ones(format->fraction + 1) - (format->kind == KIND_E4M3);

    return ldexp((double)sig, oracle_emax(format) - format->fraction);
}

uint64_t oracle_pack(const struct format *format, bool negative, uint64_t field, uint64_t fraction)
{
    assert(format->fraction >= 0);

    const uint64_t sign_and_field = (uint64_t)negative << format->exponent | field;

    return (sign_and_field << format->fraction | fraction) << format->ignored;
}

double oracle_value(const struct format *format, uint64_t bits)
{
    const uint64_t fraction = bits >> format->ignored & ones(format->fraction);
    const uint64_t field = bits >> (format->ignored + format->fraction) & ones(format->exponent);
    const bool negative = bits >> (oracle_bits(format) - 1) & 1;
    const bool top_field = field == ones(format->exponent);
    const double hidden_bit = ldexp(1, format->fraction);

    switch (format->kind) {
    case KIND_INTEGER:
        return (double)fraction - (negative ? hidden_bit : 0);
    case KIND_IEEE:
        if (top_field)
            return fraction != 0 ? NAN : negative ? -INFINITY : INFINITY;
        break;
    case KIND_FNUZ:
        if (negative && field == 0 && fraction == 0)
            return NAN;
        break;
    case KIND_E4M3:
        if (top_field && fraction == ones(format->fraction))
            return NAN;
        break;
    case KIND_FINITE:
        break;
    }

    const double sig = (double)fraction + (field != 0 ? hidden_bit : 0);
    const int exp = field != 0 ? (int)field - format->bias : oracle_emin(format);
    return ldexp(negative ? -sig : sig, exp - format->fraction);
}

int oracle_leading_exponent(mpfr_srcptr x, int lowest)
{
    if (!mpfr_regular_p(x))
        return lowest;

    const int exp = (int)mpfr_get_exp(x) - 1; /* MPFR's significands lie in [1/2, 1) */
    return exp > lowest ? exp : lowest;
}

/* Any x between two even integers 2n and 2n + 2 goes to 2n + 1. */
static void round_to_odd_integer(mpfr_ptr x)
{
    if (mpfr_integer_p(x))
        return;
    exactly(mpfr_div_2ui(x, x, 1, MPFR_RNDN));
    mpfr_floor(x, x);
    exactly(mpfr_mul_2ui(x, x, 1, MPFR_RNDN));
    exactly(mpfr_add_ui(x, x, 1, MPFR_RNDN));
}

void oracle_round_to_multiple(mpfr_ptr x, int lsb, enum mode mode)
{
    static const mpfr_rnd_t directions[] = {
        [RNE] = MPFR_RNDN, [RZ] = MPFR_RNDZ, [RD] = MPFR_RNDD, [RU] = MPFR_RNDU};

    if (!mpfr_regular_p(x))
        return;
    exactly(mpfr_div_2si(x, x, lsb, MPFR_RNDN));
    if (mode == RO)
        round_to_odd_integer(x);
    else if (mode == RNA)
        mpfr_round(x, x);
    else
        mpfr_rint(x, x, directions[mode]);
    exactly(mpfr_mul_2si(x, x, lsb, MPFR_RNDN));
}

static uint64_t nearest_integer(const struct format *format, mpfr_ptr x)
{
    const double limit = ldexp(1, format->fraction);

    if (mpfr_nan_p(x))
        return 0;
    oracle_round_to_multiple(x, 0, RNE);

    const double clamped = fmax(-limit, fmin(limit - 1, mpfr_get_d(x, MPFR_RNDN)));
    return (uint64_t)(int64_t)clamped & ones(oracle_bits(format));
}

static uint64_t some_nan(const struct format *format)
{
    if (format->kind == KIND_FNUZ)
        return oracle_pack(format, true, 0, 0);
    return oracle_pack(format, false, ones(format->exponent), ones(format->fraction));
}

uint64_t oracle_nearest(const struct format *format, double value)
{
    MPFR_DECL_INIT(x, DBL_MANT_DIG);

    exactly(mpfr_set_d(x, value, MPFR_RNDN));
    if (format->kind == KIND_INTEGER)
        return nearest_integer(format, x);
    if (mpfr_nan_p(x))
        return format->kind == KIND_FINITE ? 0 : some_nan(format);

    oracle_round_to_multiple(x, oracle_leading_exponent(x, oracle_emin(format)) - format->fraction,
                             RNE);
    const bool negative = mpfr_signbit(x) && !(format->kind == KIND_FNUZ && mpfr_zero_p(x));
    exactly(mpfr_abs(x, x, MPFR_RNDN));
    if (mpfr_cmp_d(x, oracle_largest(format)) > 0 && format->kind == KIND_FINITE)
        exactly(mpfr_set_d(x, oracle_largest(format), MPFR_RNDN));
    if (mpfr_cmp_d(x, oracle_largest(format)) > 0)
        return format->kind == KIND_IEEE ? oracle_pack(format, negative, ones(format->exponent), 0)
                                         : some_nan(format);

    const int exp = oracle_leading_exponent(x, oracle_emin(format));
    exactly(mpfr_mul_2si(x, x, format->fraction - exp, MPFR_RNDN));
    const uint64_t sig = (uint64_t)mpfr_get_d(x, MPFR_RNDN);
    const bool normal = sig > ones(format->fraction);
    return oracle_pack(format, negative, normal ? (uint64_t)(exp + format->bias) : 0,
                       sig & ones(format->fraction));
}
