/* Number formats, described by their fields. */
#ifndef TABLES_FORMAT_H
#define TABLES_FORMAT_H

#include <stdint.h>

#include "tables/message.h"

/* The values are those of the RTL's format codes. */
enum format_kind {
    FORMAT_IEEE = 0,    /* an all-ones exponent is infinity or NaN */
    FORMAT_FNUZ = 1,    /* the pattern of -0 is the only NaN; no infinity */
    FORMAT_E4M3 = 2,    /* an all-ones magnitude is NaN; no infinity */
    FORMAT_INTEGER = 3, /* two's complement: a sign and frac_bits */
    FORMAT_FINITE = 4,  /* every pattern is a number */
};

/* From the top: sign, exponent, fraction, ignored bits. */
struct format {
    char name[16];
    enum format_kind kind;
    int exp_bits, frac_bits, pad_bits;
    int bias;

    /* Patterns that follow from the above, kept because every operand needs them. */
    uint64_t sign_bit;
    uint64_t magnitude_mask; /* exponent and fraction */
    uint64_t fraction_mask;
    uint64_t largest; /* the largest finite number */
};

/* An initialiser, so that formats can be constants. */
#define FORMAT(name, kind, exp, frac, pad)                                                         \
    {                                                                                              \
        name, kind, exp, frac, pad,                                                                \
            (1 << (exp)) / 2 - ((kind) != FORMAT_FNUZ && (kind) != FORMAT_INTEGER),                \
            FORMAT_BIT((exp) + (frac) + (pad)),                                                    \
            FORMAT_BIT((exp) + (frac) + (pad)) - FORMAT_BIT(pad),                                  \
            FORMAT_BIT((frac) + (pad)) - FORMAT_BIT(pad),                                          \
            (FORMAT_BIT((exp) + (frac)) - 1 -                                                      \
             ((kind) == FORMAT_IEEE ? FORMAT_BIT(frac) : (kind) == FORMAT_E4M3))                   \
                << (pad)                                                                           \
    }
#define FORMAT_BIT(position) (UINT64_C(1) << (position))

/* In the header, so that the compiler can fold their fields. */
static const struct format f16_format = FORMAT("f16", FORMAT_IEEE, 5, 10, 0),
                           f32_format = FORMAT("f32", FORMAT_IEEE, 8, 23, 0),
                           f64_format = FORMAT("f64", FORMAT_IEEE, 11, 52, 0);

/* The named formats, by index; NULL past the last. */
const struct format *format_at(size_t index);

/* Finds a named format or builds an ieee-eEmM. `name` is in lower case. */
bool format_parse(const char *name, struct format *format);

/* The same in any letter case, with a message. */
bool format_read(const char *name, struct format *format, struct message *error);

/* True if the two differ in name at most. */
static inline bool format_same(const struct format *x, const struct format *y)
{
    return x->kind == y->kind && x->exp_bits == y->exp_bits && x->frac_bits == y->frac_bits &&
           x->pad_bits == y->pad_bits;
}

/* The same format with its ignored bits counted as fraction. */
struct format format_storage(const struct format *format);

/* The low `count` bits, 0 to 63. */
static inline uint64_t low_bits(int count)
{
    return (UINT64_C(1) << count) - 1;
}

static inline int format_width(const struct format *format)
{
    return 1 + format->exp_bits + format->frac_bits + format->pad_bits;
}

static inline int format_hex_digits(const struct format *format)
{
    return (format_width(format) + 3) / 4;
}

/* Every bit of a pattern. */
static inline uint64_t format_mask(const struct format *format)
{
    return format->sign_bit | (format->sign_bit - 1);
}

/* The exponent of subnormals, zeros and the smallest normal number. */
static inline int format_min_exp(const struct format *format)
{
    return 1 - format->bias;
}

/* The exponent of the smallest subnormal's only bit. */
static inline int format_min_lsb(const struct format *format)
{
    return format_min_exp(format) - format->frac_bits;
}

/* The exponent of the largest finite number. */
static inline int format_max_exp(const struct format *format)
{
    return (1 << format->exp_bits) - (format->kind == FORMAT_IEEE ? 2 : 1) - format->bias;
}

/* The pattern of +infinity, in an IEEE format. */
static inline uint64_t format_infinity(const struct format *format)
{
    return format->magnitude_mask - format->fraction_mask;
}

static inline bool format_has_nan(const struct format *format)
{
    return format->kind != FORMAT_INTEGER && format->kind != FORMAT_FINITE;
}

/* A NaN: all ones but the sign, or FNUZ's only one. Without NaNs, that is the largest number. */
static inline uint64_t format_nan(const struct format *format)
{
    return format->sign_bit - (format->kind != FORMAT_FNUZ);
}

#endif
