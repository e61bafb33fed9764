#include "isa/tokens.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "arith/convert.h"

bool tokens_split(const char *line, struct tokens *tokens, struct message *error)
{
    bool in_brackets = false, parted = true;
    size_t length = 0;

    memset(tokens, 0, sizeof *tokens);
    for (char last = '\0'; *line && !starts_comment(line); line++) {
        const char next = (char)tolower((unsigned char)*line);

        if (isspace((unsigned char)next) || (next == ',' && !in_brackets)) {
            parted |= in_brackets ? isalnum((unsigned char)last) && isalnum((unsigned char)line[1])
                                  : last != ':';
            continue;
        }
        if (parted && (tokens->count == 0 || (next != ':' && next != '['))) {
            if (tokens->count++ == MOST_TOKENS)
                return fail(error, "too many operands");
            length = 0;
        }
        if (length == TOKEN_SIZE - 1)
            return fail(error, "'%s...' is too long for a word of assembly",
                        tokens->word[tokens->count - 1]);
        tokens->word[tokens->count - 1][length++] = last = next;
        in_brackets = next == '[' || (in_brackets && next != ']');
        parted = false;
    }
    return true;
}

/* In brackets LLVM reads a number as C does, so a[010] is a8, while a010 is a10. */
static const char *register_number(const char *text, bool bracketed, int *number)
{
    uint64_t value;

    if (!integer_take(&text, bracketed ? 0 : 10, &value) || value >= FIRST_ACC)
        return "?";
    *number = (int)value;
    return text;
}

/* What follows a register file's name; `base` is the number of its first register. */
static bool register_numbers(const char *rest, int base, struct range *range)
{
    const bool bracketed = *rest == '[';
    int first = 0, last = 0;

    rest = register_number(rest + bracketed, bracketed, &first);
    last = first;
    if (bracketed && *rest == ':')
        rest = register_number(rest + 1, bracketed, &last);
    *range = (struct range){base + first, last - first + 1};
    return last >= first && strcmp(rest, bracketed ? "]" : "") == 0;
}

bool token_range(const char *word, struct range *range)
{
    if (*word == 'a')
        return register_numbers(word + (strncmp(word, "acc", 3) == 0 ? 3 : 1), FIRST_ACC, range);
    return *word == 'v' && register_numbers(word + 1, 0, range);
}

bool token_scalar_range(const char *word, struct range *range)
{
    return *word == 's' && register_numbers(word + 1, 0, range);
}

bool token_integer(const char *word, int least, int most, int *value)
{
    int64_t number;
    const bool ok = integer_parse(word, 0, least, most, &number);

    *value = (int)number;
    return ok;
}

bool token_constant(const char *word, int width, uint64_t *bits)
{
    const struct format *format = width == 64 ? &f64_format : &f32_format;
    unsigned events = 0;
    const bool negative = *word == '-';
    const char *end = word + negative;
    uint64_t magnitude;

    if (!isdigit((unsigned char)*end) && *end != '.')
        return false;

    const bool fits = integer_take(&end, 0, &magnitude);

    if (!*end) {
        *bits = (uint64_t)with_sign(magnitude, negative) & format_mask(format);
        return fits && magnitude <= (negative ? format->sign_bit : format_mask(format));
    }
    if (!strpbrk(word, strchr(word, 'x') ? "p" : ".e")) /* 019 and 0x1.8 are no floats */
        return false;
    end = word;
    *bits = encode(format, real_take(&end), ROUND_RNE, &events);

    const bool underflows =
        (events & EVENT_INEXACT) && (events & (EVENT_SUBNORMAL_RESULT | EVENT_UNDERFLOW));

    return !*end && !underflows && !(events & EVENT_OVERFLOW);
}

struct phrase range_text(struct range range)
{
    const char file = range.first >= FIRST_ACC ? 'a' : 'v';
    const int first = range.first % FIRST_ACC;

    return range.count == 1 ? phrase_of("%c%d", file, first)
                            : phrase_of("%c[%d:%d]", file, first, first + range.count - 1);
}
