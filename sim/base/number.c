#include "base/number.h"

#include <fenv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arith/block.h"
#include "arith/convert.h"

/* One more than each hex digit's value. A table, since replay spends its time here. */
static const uint8_t digit_plus_one[256] = {
    ['0'] = 1,  ['1'] = 2,  ['2'] = 3,  ['3'] = 4,  ['4'] = 5,  ['5'] = 6,  ['6'] = 7,  ['7'] = 8,
    ['8'] = 9,  ['9'] = 10, ['a'] = 11, ['b'] = 12, ['c'] = 13, ['d'] = 14, ['e'] = 15, ['f'] = 16,
    ['A'] = 11, ['B'] = 12, ['C'] = 13, ['D'] = 14, ['E'] = 15, ['F'] = 16,
};

bool parse_bits(const struct format *format, const char *text, uint64_t *bits,
                struct message *error)
{
    const bool prefixed = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    const unsigned char *first = (const unsigned char *)text + (prefixed ? 2 : 0), *digit = first;
    uint64_t value = 0, shifted_out = 0;

    for (; digit_plus_one[*digit]; digit++) {
        shifted_out |= value >> 60;
        value = value << 4 | (digit_plus_one[*digit] - 1U);
    }
    if (*digit || digit == first)
        return fail(error, "'%.40s' is not a hex bit pattern", text);
    if (shifted_out || value > format_mask(format))
        return fail(error, "'%.40s' is too wide for the %d bits of %s", text, format_width(format),
                    format->name);
    *bits = value;
    return true;
}

static double read_rounding(const char *text, int direction)
{
    fesetround(direction);
    const double value = strtod(text, NULL);
    fesetround(FE_TONEAREST);
    return value;
}

bool parse_value(const struct format *format, const char *text, uint64_t *bits, unsigned *events,
                 struct message *error)
{
    const char *end = text;
    double value = real_take(&end);

    if (end == text || *end)
        return fail(error, "'%.40s' is not a number", text);

    /* Of the two doubles around the text, the odd one rounds to a narrower format as the text
     * itself would. */
    const double below = read_rounding(text, FE_DOWNWARD), above = read_rounding(text, FE_UPWARD);
    uint64_t below_bits;

    memcpy(&below_bits, &below, sizeof below_bits);
    if (below < above) {
        *events |= EVENT_INEXACT | event_if(isinf(value), EVENT_OVERFLOW);
        if (format_width(format) < 64)
            value = below_bits & 1 ? below : above;
    }
    *bits = encode(format, value, ROUND_RNE, events);
    return true;
}

struct phrase bits_text(const struct format *format, uint64_t bits)
{
    struct phrase number;

    number.text[format_hex_digits(format)] = '\0';
    for (int i = format_hex_digits(format) - 1; i >= 0; i--, bits >>= 4)
        number.text[i] = "0123456789abcdef"[bits & 15];
    return number;
}

struct phrase double_text(double value)
{
    struct phrase number = {"nan"};

    /* Starting at 15 digits keeps 2048 from turning into 2.048e+03. */
    for (int digits = 15; digits <= 17 && !isnan(value); digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (real_take(&(const char *){number.text}) == value)
            break;
    }
    return number;
}

struct phrase value_text(const struct format *format, uint64_t bits)
{
    return double_text(decode(format, bits));
}

static bool is_separator(char character)
{
    return character == ' ' || character == '\t' || character == ',';
}

char *next_word(char **text)
{
    char *word = *text;

    while (is_separator(*word))
        word++;

    char *end = word;

    while (*end && !is_separator(*end))
        end++;
    *text = *end ? end + 1 : end;
    *end = '\0';
    return *word ? word : NULL;
}

struct phrase scale_text(uint8_t scale)
{
    enum { LONGEST_DECIMAL = 10 };
    const int exp = scale - SCALE_ONE;

    if (scale == SCALE_NAN)
        return phrase_of("nan");
    return abs(exp) > LONGEST_DECIMAL ? phrase_of("0x1p%d", exp)
                                      : phrase_of("%.10g", scale_value(scale));
}

bool parse_scale(const char *word, uint8_t *scale, struct message *error)
{
    unsigned events = 0;
    uint64_t bits = 0;

    if (!parse_value(&f64_format, word, &bits, &events, error))
        return false;

    const double value = decode(&f64_format, bits);

    for (*scale = 0; *scale < SCALE_NAN; ++*scale) {
        if (scale_value(*scale) == value)
            return true;
    }
    return isnan(value) ||
           fail(error, "a scale is a power of two from 0x1p-127 to 0x1p127, or nan, not '%.40s'",
                word);
}

bool parse_scale_byte(const char *word, uint8_t *scale, struct message *error)
{
    int64_t byte;

    if (!integer_parse(word, 16, 0, SCALE_NAN, &byte))
        return fail(error, "a scale is a byte in hex, such as 7f for 1, not '%.40s'", word);
    *scale = (uint8_t)byte;
    return true;
}
