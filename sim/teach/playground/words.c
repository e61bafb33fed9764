#include "teach/playground/words.h"

#include <math.h>
#include <stdlib.h>

#include "arith/convert.h"
#include "base/memory.h"
#include "teach/playground/writer.h"

static const char *fit_of(double given, double held, unsigned events)
{
    if (!isfinite(given) && !(events & EVENT_INEXACT && isinf(held)))
        return fpclassify(given) == fpclassify(held) ? "exact" : "replaced";
    if (events & EVENT_OVERFLOW || !isfinite(held))
        return "overflowed";
    return events & EVENT_INEXACT ? "rounded" : "exact";
}

bool web_read_word(const struct format *format, const struct format *shown, const char *word,
                   uint64_t *bits, const char **fit, struct message *error)
{
    const struct format stored = format_storage(shown);
    const bool is_pattern = word[0] == '#';
    unsigned events = 0;

    if (is_pattern ? !parse_bits(shown, word + 1, bits, error)
                   : !parse_value(format, word, bits, &events, error))
        return false;

    const double given = is_pattern ? decode(&stored, *bits) : strtod(word, NULL);

    if (is_pattern && !format_same(format, shown))
        *bits = encode(format, given, ROUND_RNE, &events);
    *fit = fit_of(given, decode(format, *bits), events);
    return true;
}

struct phrase web_word(const struct format *format, uint64_t bits)
{
    const struct format stored = format_storage(format);
    struct phrase word = value_text(&stored, bits);
    struct message error;
    unsigned events = 0;
    uint64_t read;

    if (!parse_value(format, word.text, &read, &events, &error) || read != bits)
        return phrase_of("#%s", bits_text(format, bits).text);
    return word;
}

void web_pattern(FILE *out, const struct format *format, uint64_t bits)
{
    const struct {
        const char *name;
        int width;
    } fields[] = {
        {"sign", 1},
        {"exponent", format->exp_bits},
        {format->kind == FORMAT_INTEGER ? "integer" : "fraction", format->frac_bits},
        {"ignored", format->pad_bits},
    };
    int position = format_width(format);

    web_string(out, "format", format->name);
    web_string(out, "hex", bits_text(format, bits).text);
    web_string(out, "value", value_text(format, bits).text);
    fputs("\"fields\":[", out);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (!fields[i].width)
            continue;
        fprintf(out, "{\"name\":\"%s\",\"top\":%d,\"digits\":\"", fields[i].name, position - 1);
        for (int left = fields[i].width; left > 0; left--)
            fputc((bits >> --position) & 1 ? '1' : '0', out);
        fputs("\"},", out);
    }
    fputs("],", out);
}

static bool needs_bits(const struct format *format, const uint64_t *patterns, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (web_word(format, patterns[i]).text[0] == '#')
            return true;
    }
    return false;
}

struct option_text {
    char text[MAX_BLOCK * sizeof(struct phrase)];
};

static struct option_text option_text(const struct format *format, const uint64_t *patterns,
                                      size_t count, bool as_bits)
{
    struct option_text option = {""};
    char *end = option.text;

    for (size_t i = 0; i < count; i++)
        end += sprintf(end, "%s%s", i ? "," : "",
                       (as_bits ? bits_text : web_word)(format, patterns[i]).text);
    return option;
}

/* Nothing for a side without scales. */
static struct option_text scales_option(const char *name, const uint8_t *side, size_t count,
                                        bool as_bits)
{
    struct option_text option = {""};
    char *end = option.text;

    for (size_t i = 0; side && i < count; i++)
        end += sprintf(end, "%s%s", i ? "," : name,
                       (as_bits ? phrase_of("%02x", side[i]) : scale_text(side[i])).text);
    return option;
}

/* It is written from the patterns, so nothing that a link holds can reach a shell. */
char *web_command(const struct mfmasim_unit *unit, const struct dot *dot)
{
    const bool as_bits = needs_bits(&unit->a, dot->a, dot->k) ||
                         needs_bits(&unit->b, dot->b, dot->k) || needs_bits(&unit->out, &dot->c, 1);
    const size_t scales = scales_count(dot->scales, dot->k);

    return text_of("mfmasim explain %s%s --a %s --b %s%s%s --c %s", unit->name,
                   as_bits ? " --bits" : "", option_text(&unit->a, dot->a, dot->k, as_bits).text,
                   option_text(&unit->b, dot->b, dot->k, as_bits).text,
                   scales_option(" --scale-a ", dot->scales.a, scales, as_bits).text,
                   scales_option(" --scale-b ", dot->scales.b, scales, as_bits).text,
                   option_text(&unit->out, &dot->c, 1, as_bits).text);
}
