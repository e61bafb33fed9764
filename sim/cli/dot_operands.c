#include "cli/dot_operands.h"

#include <stdlib.h>
#include <string.h>

#include "arith/round.h"
#include "base/console.h"
#include "base/memory.h"
#include "base/number.h"

static void warn_if_like_pattern(const char *name, const char *word)
{
    if (strpbrk(word, "xX") && !strpbrk(word, "pP."))
        console_warn("--%s: %s is read as a number; for a pattern, add --bits", name, word);
}

static bool read_values(const char *name, const struct format *format, char *text,
                        struct patterns *patterns, struct message *error)
{
    for (const char *word; (word = next_word(&text)); patterns->count++) {
        unsigned events = 0;

        patterns->bits =
            reserve(patterns->bits, &patterns->capacity, patterns->count + 1, sizeof(uint64_t));

        uint64_t *bits = &patterns->bits[patterns->count];

        if (!parse_value(format, word, bits, &events, error))
            return false;
        if (format->kind != FORMAT_INTEGER)
            warn_if_like_pattern(name, word);
        if (!is_special(format, *bits) && (*bits & low_bits(format->pad_bits)))
            console_warn("--%s: %s does not fit %s and was truncated to %s", name, word,
                         format->name, value_text(format, *bits).text);
        else if (events & (EVENT_INEXACT | EVENT_OVERFLOW))
            console_warn("--%s: %s does not fit %s and was rounded to %s (%s)", name, word,
                         format->name, value_text(format, *bits).text,
                         bits_text(format, *bits).text);
    }
    return patterns->count > 0 || fail(error, "no value");
}

static bool read_operand(const char *name, const struct format *format, char *text, bool as_bits,
                         struct patterns *patterns, struct message *error)
{
    if (!text)
        return fail(error, "--%s is missing; give values such as --%s 1,-0.5", name, name);
    if (as_bits ? patterns_parse(patterns, format, text, error)
                : read_values(name, format, text, patterns, error))
        return true;
    return fail_at(error, "--%s: ", name);
}

static bool read_scales(const char *name, const struct mfmasim_unit *unit, size_t k, char *text,
                        bool as_bits, struct scale_list *list, struct message *error)
{
    if (text && !as_bits)
        warn_if_like_pattern(name, text);
    return !text ||
           scale_list_parse(list, unit, k, text, as_bits ? parse_scale_byte : parse_scale, error) ||
           fail_at(error, "--%s: ", name);
}

bool dot_operands_read(const struct mfmasim_unit *unit, const struct typed_operands *typed,
                       struct dot_operands *operands, struct message *error)
{
    struct patterns *a = &operands->a, *b = &operands->b, c = {0};
    char zero[] = "0";
    const bool ok =
        read_operand("a", &unit->a, typed->a, typed->as_bits, a, error) &&
        read_operand("b", &unit->b, typed->b, typed->as_bits, b, error) &&
        read_operand("c", &unit->out, typed->c ? typed->c : zero, typed->as_bits, &c, error) &&
        (a->count == b->count ||
         fail(error, "--a has %zu values and --b has %zu", a->count, b->count)) &&
        (c.count == 1 || fail(error, "--c takes one value, not %zu", c.count)) &&
        read_scales("scale-a", unit, a->count, typed->scale_a, typed->as_bits, &operands->scale_a,
                    error) &&
        read_scales("scale-b", unit, b->count, typed->scale_b, typed->as_bits, &operands->scale_b,
                    error);
    const struct scales scales = {operands->scale_a.bytes, operands->scale_b.bytes,
                                  unit_scale_span(unit)};

    if (ok && c.bits)
        operands->dot = (struct dot){a->bits, b->bits, a->count, c.bits[0], .scales = scales};
    free(c.bits);
    return ok;
}

void dot_operands_free(struct dot_operands *operands)
{
    free(operands->a.bits);
    free(operands->b.bits);
    free(operands->scale_a.bytes);
    free(operands->scale_b.bytes);
}
