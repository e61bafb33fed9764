#include "teach/explain/inputs.h"

#include "arith/convert.h"
#include "teach/explain/grid.h"
#include "teach/explain/prose.h"

enum { NAME_WIDTH = 5, PATTERN_WIDTH = 18, VALUE_WIDTH = 18, MOST_FRACTION_BITS = 39 };

struct phrase pattern_hex(const struct format *format, uint64_t bits)
{
    return phrase_of("%0*llx", format_hex_digits(format), (unsigned long long)bits);
}

/* Sign, exponent and fraction in binary where they fit, or else hex. */
static struct phrase pattern_fields(const struct format *format, uint64_t bits)
{
    const int width = format_width(format);
    struct phrase fields = {""};
    char *next = fields.text;

    if (width + 2 > PATTERN_WIDTH)
        return phrase_of("0x%s", pattern_hex(format, bits).text);
    for (int i = width - 1; i >= 0; i--) {
        *next++ = "01"[bits >> i & 1];
        if (format->kind != FORMAT_INTEGER && (i == width - 1 || i == format->frac_bits))
            *next++ = ' ';
    }
    return fields;
}

/* One row. The value is also given as a significand times 2^exp, unless exp is NO_EXP. */
static unsigned write_value(FILE *out, const char *name, const char *pattern,
                            const struct dyadic *value, int exp)
{
    const int lead = dyadic_lead(value), trail = dyadic_trail(value);

    if (lead != NO_EXP && lead < exp - MOST_FRACTION_BITS) /* only zeros would show */
        exp = lead;

    const int top = max_int(lead, exp);
    const int last = max_int(min_int(trail, exp - 1), top - MOST_FRACTION_BITS);

    fprintf(out, "%*s%-*s%-*s  ", PAGE_INDENT, "", NAME_WIDTH, name, PATTERN_WIDTH, pattern);
    if (lead == NO_EXP || exp == NO_EXP) {
        fprintf(out, "%s\n", dyadic_brief(value).text);
        return 0;
    }
    fprintf(out, "%-*s %c", VALUE_WIDTH, dyadic_brief(value).text, "+-"[value->negative]);
    for (int i = top; i >= last; i--)
        fprintf(out, "%d%s", dyadic_bit(value, i), i == exp ? "." : "");
    fprintf(out, "%s x 2^%d\n", trail < last ? "*" : "", exp);
    return trail < last ? SIGN_FOLDED_BITS : 0;
}

static int exp_of(const struct format *format, uint64_t bits)
{
    return format->kind == FORMAT_INTEGER ? NO_EXP : unpack_finite(format, bits).exp;
}

/* The pattern with the same value in the format `seen`. */
static uint64_t as_seen(const struct format *format, const struct format *seen, uint64_t bits)
{
    unsigned exact = 0;

    return seen == format ? bits : encode(seen, decode(format, bits), ROUND_RZ, &exact);
}

static int factor_exp(const struct mfmasim_unit *unit, const struct format *format, uint64_t bits)
{
    const struct format *seen = unit_factor_format(unit, format);

    return exp_of(seen, as_seen(format, seen, bits));
}

/* The unit reads the operand in the format `seen`. */
static unsigned write_operand(FILE *out, const struct mfmasim_unit *unit, const char *name,
                              const struct format *format, const struct format *seen, uint64_t bits)
{
    const struct format storage = format_storage(format);
    const struct dyadic stored = dyadic_of_pattern(&storage, bits);
    const struct dyadic read = dyadic_of_pattern(format, bits), zero = {0};
    const uint64_t widened = as_seen(format, seen, bits);
    const int exp = exp_of(format, bits);
    const unsigned signs = write_value(out, name, pattern_fields(format, bits).text, &stored, exp);

    if (unit->flush && is_subnormal(seen, widened))
        write_value(out, "", "is flushed to", &zero, exp);
    else if (!dyadic_equal(&stored, &read))
        write_value(out, "", "is truncated to", &read, exp);
    else if (dyadic_lead(&read) != NO_EXP && exp_of(seen, widened) != exp)
        write_value(out, "", "is widened to", &read, exp_of(seen, widened));
    return signs;
}

/* Returns its exponent. */
static int write_scale(FILE *out, const char *side, const uint8_t *scales, size_t index)
{
    const int exp = scales[index] - SCALE_ONE;
    const struct dyadic value =
        scales[index] == SCALE_NAN ? dyadic_of_special(NOT_A_NUMBER) : dyadic_of(1, exp);

    write_value(out, phrase_of("s%s%zu", side, index).text, phrase_of("0x%02x", scales[index]).text,
                &value, exp);
    return exp;
}

static unsigned write_accumulator(FILE *out, const struct quantity *acc)
{
    const unsigned signs = write_value(out, acc->name, "", &acc->value, dyadic_lead(&acc->value));

    if (quantity_changed(acc))
        write_value(out, "", "is flushed to", &acc->kept, NO_EXP);
    return signs;
}

unsigned inputs_write(FILE *out, const struct explanation *explanation,
                      const struct explain_step *step)
{
    const struct mfmasim_unit *unit = explanation->unit;
    const size_t products = step->operands - 1;
    size_t zeros = 0;
    unsigned signs = 0;
    int shift = 0;

    if (unit_is_scaled(unit)) {
        const size_t index = step->block * (size_t)unit->block / explanation->scales.span;

        shift += write_scale(out, "a", explanation->a_scales, index);
        shift += write_scale(out, "b", explanation->b_scales, index);
    }
    for (size_t i = 0; i < products; i++) {
        const struct quantity *product = &step->operand[i];
        const size_t index = ordered_product(unit, step->block * (size_t)unit->block + i);
        const uint64_t a = explanation->a[index], b = explanation->b[index];

        if (dyadic_is_zero(&product->value)) {
            zeros++;
            continue;
        }
        signs |= write_operand(out, unit, phrase_of("a%zu", index).text, &unit->a,
                               unit_factor_format(unit, &unit->a), a);
        signs |= write_operand(out, unit, phrase_of("b%zu", index).text, &unit->b,
                               unit_factor_format(unit, &unit->b), b);
        signs |=
            write_value(out, product->name, "", &product->kept,
                        unit->a.kind == FORMAT_INTEGER ? NO_EXP
                                                       : factor_exp(unit, &unit->a, a) +
                                                             factor_exp(unit, &unit->b, b) + shift);
    }
    signs |= unit_has_inner(unit) ? write_accumulator(out, &step->operand[products])
                                  : write_operand(out, unit, "c", &unit->out, &unit->out,
                                                  explanation->c[step->block]);
    if (zeros)
        prose_write(out, PAGE_INDENT, PAGE_INDENT, "%zu %s zero and left out.", zeros,
                    zeros == 1 ? "product is" : "products are");
    return signs;
}
