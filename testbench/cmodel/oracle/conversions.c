#include "conversions.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "inputs.h"

static bool same_value(double x, double y)
{
    return isnan(x) ? isnan(y) : x == y && !signbit(x) == !signbit(y);
}

static bool decode_agrees(const mfmasim_unit *unit, mfmasim_operand operand,
                          const struct format *format, uint64_t bits)
{
    const double expected = oracle_value(format, bits);
    const double value = mfmasim_decode(unit, operand, bits);

    if (same_value(value, expected))
        return true;
    fprintf(stderr, "decoding %s %" PRIx64 ": the oracle gives %a, the library %a\n", format->name,
            bits, expected, value);
    return false;
}

static bool encode_agrees(const mfmasim_unit *unit, mfmasim_operand operand,
                          const struct format *format, double value)
{
    const uint64_t expected = oracle_nearest(format, value);
    const uint64_t bits = mfmasim_encode(unit, operand, value);

    if (bits == expected)
        return true;

    /* The header does not say which NaN. */
    if (bits <= ones(oracle_bits(format)) && isnan(oracle_value(format, bits)) &&
        isnan(oracle_value(format, expected)))
        return true;
    fprintf(stderr, "encoding %a as %s: the oracle gives %" PRIx64 ", the library %" PRIx64 "\n",
            value, format->name, expected, bits);
    return false;
}

/* The step from x to the next larger magnitude. */
static double ulp(const struct format *format, double x)
{
    if (format->kind == KIND_INTEGER)
        return 1;

    const int emin = oracle_emin(format);
    const int exp = isnormal(x) && ilogb(x) > emin ? ilogb(x) : emin;
    return ldexp(1, exp - format->fraction);
}

bool conversions_agree(const mfmasim_unit *unit, mfmasim_operand operand,
                       const struct format *format, struct rng *rng)
{
    const struct format f64 = oracle_format_named("f64"), f32 = oracle_format_named("f32");
    const struct format *stored = format->ignored > 0 ? &f32 : format; /* what encode rounds to */

    for (uint64_t i = 0; i < PATTERNS_PER_OPERAND; i++) {
        const uint64_t bits = oracle_bits(format) <= 8 ? i & ones(oracle_bits(format))
                                                       : inputs_edge_pattern(format, rng);
        const double x = oracle_value(format, bits);
        const double tie = x + copysign(ulp(stored, x) / 2, x);
        const double values[] = {x,
                                 -x,
                                 tie,
                                 -tie,
                                 nextafter(tie, -INFINITY),
                                 nextafter(tie, INFINITY),
                                 x * 1.37,
                                 oracle_value(&f64, inputs_edge_pattern(&f64, rng))};

        if (!decode_agrees(unit, operand, format, bits))
            return false;
        for (size_t j = 0; j < sizeof values / sizeof *values; j++)
            if (!encode_agrees(unit, operand, stored, values[j]))
                return false;
    }
    return true;
}
