#include "tables/format.h"

#include <stdio.h>
#include <string.h>

/* Name, kind, and the bits of exponent, fraction and ignored tail. */
static const struct format formats[] = {
    FORMAT("f64", FORMAT_IEEE, 11, 52, 0),   FORMAT("f32", FORMAT_IEEE, 8, 23, 0),
    FORMAT("xf32", FORMAT_IEEE, 8, 10, 13),  FORMAT("tf32", FORMAT_IEEE, 8, 10, 13),
    FORMAT("f16", FORMAT_IEEE, 5, 10, 0),    FORMAT("bf16", FORMAT_IEEE, 8, 7, 0),
    FORMAT("fp8", FORMAT_FNUZ, 4, 3, 0),     FORMAT("bf8", FORMAT_FNUZ, 5, 2, 0),
    FORMAT("e4m3", FORMAT_E4M3, 4, 3, 0),    FORMAT("e5m2", FORMAT_IEEE, 5, 2, 0),
    FORMAT("e2m3", FORMAT_FINITE, 2, 3, 0),  FORMAT("e3m2", FORMAT_FINITE, 3, 2, 0),
    FORMAT("e2m1", FORMAT_FINITE, 2, 1, 0),  FORMAT("i8", FORMAT_INTEGER, 0, 7, 0),
    FORMAT("i32", FORMAT_INTEGER, 0, 31, 0),
};

enum { MIN_EXP_BITS = 2, MAX_EXP_BITS = 8, MAX_FRAC_BITS = 40 };

const struct format *format_at(size_t index)
{
    return index < sizeof formats / sizeof *formats ? &formats[index] : NULL;
}

bool format_parse(const char *name, struct format *format)
{
    for (size_t i = 0; format_at(i); i++) {
        if (strcmp(name, formats[i].name) == 0) {
            *format = formats[i];
            return true;
        }
    }
    for (int exp_bits = MIN_EXP_BITS; exp_bits <= MAX_EXP_BITS; exp_bits++) {
        for (int frac_bits = 1; frac_bits <= MAX_FRAC_BITS; frac_bits++) {
            struct format ieee = FORMAT("", FORMAT_IEEE, exp_bits, frac_bits, 0);

            snprintf(ieee.name, sizeof ieee.name, "ieee-e%dm%d", exp_bits, frac_bits);
            if (strcmp(name, ieee.name) == 0) {
                *format = ieee;
                return true;
            }
        }
    }
    return false;
}

bool format_read(const char *name, struct format *format, struct message *error)
{
    struct suggestion nearest = {.typed = name};
    char lower[sizeof format->name], known[256] = "";

    if (format_parse(copy_lower(lower, sizeof lower, name), format))
        return true;
    if (strncmp(lower, "ieee", strlen("ieee")) == 0)
        return fail(error, "format '%s' must be ieee-eEmM, with E 2 to 8 and M 1 to 40", name);
    for (size_t i = 0; format_at(i); i++) {
        suggest(&nearest, formats[i].name);
        append_text(known, sizeof known, "%s, ", formats[i].name);
    }
    if (nearest.text[0])
        return fail(error, "unknown format '%s'%s", name, nearest.text);
    return fail(error, "unknown format '%.40s'; the formats are %sand ieee-eEmM", name, known);
}

struct format format_storage(const struct format *format)
{
    struct format storage =
        FORMAT("", format->kind, format->exp_bits, format->frac_bits + format->pad_bits, 0);

    memcpy(storage.name, format->name, sizeof storage.name);
    return storage;
}
