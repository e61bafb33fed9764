/* No double holds these numbers, so printf cannot print them. */
#include <stdio.h>
#include <string.h>

#include "teach/explain/dyadic.h"

enum { LIMB_DIGITS = 9, LIMB_BASE = 1000000000, LIMBS = DYADIC_BITS / LIMB_DIGITS };

struct decimal {
    uint32_t limb[LIMBS];
    int count;
};

static void multiply_add(struct decimal *number, uint32_t factor, uint32_t addend)
{
    uint64_t carry = addend;

    for (int i = 0; i < number->count; i++) {
        carry += (uint64_t)number->limb[i] * factor;
        number->limb[i] = (uint32_t)(carry % LIMB_BASE);
        carry /= LIMB_BASE;
    }
    if (carry)
        number->limb[number->count++] = (uint32_t)carry;
}

/* Writes every digit of x * 2^scale, which is not 0, and returns the first one's power of ten. */
static int all_digits(const struct dyadic *x, int scale, char *digits)
{
    const int trail = dyadic_trail(x), lsb = trail + scale;
    struct decimal number = {.count = 1};

    for (int exp = dyadic_lead(x); exp >= trail; exp--)
        multiply_add(&number, 2, dyadic_bit(x, exp));
    for (int i = 0; i < max_int(lsb, -lsb); i++)
        multiply_add(&number, lsb < 0 ? 5 : 2, 0);

    int length = 0;

    for (int i = number.count - 1; i >= 0; i--)
        length += snprintf(digits + length, LIMB_DIGITS + 1, "%0*u", length ? LIMB_DIGITS : 1,
                           (unsigned)number.limb[i]);
    return length - 1 + min_int(lsb, 0);
}

static int without_last_zeros(const char *digits, int length)
{
    while (length > 1 && digits[length - 1] == '0')
        length--;
    return length;
}

/* Rounds half up to `length` digits. Returns whether that carried into a new first digit. */
static bool shorten(char *digits, int length)
{
    if (digits[length] < '5')
        return false;
    for (int i = length - 1; i >= 0; i--) {
        if (digits[i]++ != '9')
            return false;
        digits[i] = '0';
    }
    digits[0] = '1';
    return true;
}

/* NULL for a finite number other than 0. */
static const char *word_for(const struct dyadic *x)
{
    static const char *const words[] = {
        [PLUS_INFINITY] = "inf", [MINUS_INFINITY] = "-inf", [NOT_A_NUMBER] = "nan"};

    if (dyadic_is_zero(x))
        return x->negative ? "-0" : "0";
    return words[x->special];
}

struct phrase dyadic_decimal(const struct dyadic *x, int scale, int digits)
{
    static const char zeros[] = "000000000000000000000000000000";
    const char *word = word_for(x);
    char all[(LIMBS + 1) * LIMB_DIGITS] = "";
    struct phrase number = {""};

    if (word)
        return phrase_of("%s", word);

    int power = all_digits(x, scale, all);
    int length = without_last_zeros(all, (int)strlen(all));
    char *next = number.text;

    if (length > digits) {
        power += shorten(all, digits);
        length = without_last_zeros(all, digits);
        *next++ = '~';
    }
    if (x->negative)
        *next++ = '-';

    const size_t room = sizeof number.text - 2;

    if (power < -5 || power >= max_int(digits, 10))
        snprintf(next, room, "%c%s%.*se%d", all[0], length > 1 ? "." : "", length - 1, all + 1,
                 power);
    else if (power < 0)
        snprintf(next, room, "0.%.*s%.*s", -power - 1, zeros, length, all);
    else if (length <= power + 1)
        snprintf(next, room, "%.*s%.*s", length, all, power + 1 - length, zeros);
    else
        snprintf(next, room, "%.*s.%.*s", power + 1, all, length - power - 1, all + power + 1);
    return number;
}

struct phrase dyadic_brief(const struct dyadic *x)
{
    struct phrase number = dyadic_decimal(x, 0, 10);

    if (number.text[0] == '~' && dyadic_lead(x) == dyadic_trail(x))
        return phrase_of("%s2^%d", x->negative ? "-" : "", dyadic_lead(x));
    return number;
}

const char *dyadic_hex(const struct dyadic *x, char text[DYADIC_HEX_SIZE])
{
    const int lead = dyadic_lead(x), trail = dyadic_trail(x);
    const char *word = word_for(x);

    if (word) {
        snprintf(text, DYADIC_HEX_SIZE, "%s", word);
        return text;
    }

    int length =
        snprintf(text, DYADIC_HEX_SIZE, "%s0x1%s", x->negative ? "-" : "", trail < lead ? "." : "");

    for (int exp = lead - 1; exp >= trail; exp -= 4) {
        int digit = 0;

        for (int i = 0; i < 4; i++)
            digit = 2 * digit + dyadic_bit(x, exp - i);
        text[length++] = "0123456789abcdef"[digit];
    }
    snprintf(text + length, (size_t)(DYADIC_HEX_SIZE - length), "p%d", lead);
    return text;
}
