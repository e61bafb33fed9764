#include "files/capture/probe_value.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

const char *const radix_names[RADIXES] = {"", "hex", "binary", "octal", "unsigned", "signed"};

static const unsigned bases[RADIXES] = {16, 16, 2, 8, 10, 10};

static int words_of(int width)
{
    return (width + 31) / 32;
}

/* value = value * base + digit; false if that needs more than `width` bits. */
static bool append_digit(struct probe_value *value, int width, unsigned base, unsigned digit)
{
    uint64_t carry = digit;

    for (int i = 0; i < words_of(width); i++) {
        carry += (uint64_t)value->word[i] * base;
        value->word[i] = (uint32_t)carry;
        carry >>= 32;
    }
    return !carry && (width % 32 == 0 || value->word[width / 32] >> (width % 32) == 0);
}

/* False if the result is below the least number of `width` bits. */
static bool negate(struct probe_value *value, int width)
{
    bool borrow = false;

    for (int i = 0; i < words_of(width); i++) {
        const uint32_t word = value->word[i];

        value->word[i] = 0U - word - borrow;
        borrow |= word != 0;
    }
    return !borrow || probe_value_bit(value, width - 1);
}

static unsigned digit_value(char letter)
{
    static const char digits[] = "0123456789abcdef";

    return (unsigned)(strchrnul(digits, tolower((unsigned char)letter)) - digits);
}

bool probe_value_parse(const char *text, enum radix radix, int width, struct probe_value *value,
                       struct message *error)
{
    const size_t length = strlen(text);
    const char *remedy = "";

    if (width > WIDEST_COLUMN)
        return fail(error, "a column has at most %d bits", WIDEST_COLUMN);
    if (radix == RADIX_UNSTATED) {
        radix = length == (size_t)width && strspn(text, "01") == length ? RADIX_BINARY : RADIX_HEX;
        remedy = "; values that are not in hex need a radix row below the header";
    }

    const bool negative = radix == RADIX_SIGNED && text[0] == '-';
    const bool prefixed = radix == RADIX_HEX && strncasecmp(text, "0x", 2) == 0 && length > 2;
    const char *digit = text + (prefixed ? 2 : negative);
    bool fits = true;

    if (!*digit)
        return fail(error, "the value is missing");
    memset(value->word, 0, (size_t)words_of(width) * sizeof *value->word);
    value->unknown = false;
    for (; *digit; digit++) {
        if (strchr("xXzZuU", *digit))
            value->unknown = true;
        else if (digit_value(*digit) >= bases[radix])
            return fail(error, "'%.40s' is no %s number%s", text, radix_names[radix], remedy);
        else
            fits = fits && append_digit(value, width, bases[radix], digit_value(*digit));
    }
    if (!value->unknown && (!fits || (negative && !negate(value, width))))
        return fail(error, "'%.40s' is too wide for %d bit%s%s", text, width, width == 1 ? "" : "s",
                    remedy);
    return true;
}
