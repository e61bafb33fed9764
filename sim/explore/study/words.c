#include "explore/study/words.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arith/convert.h"
#include "base/memory.h"
#include "gemm/gemm.h"

void word_format_open(struct word_format *word_format, const char *name)
{
    struct format *format = &word_format->format;

    format_parse(name, format);
    word_format->value = allocate(format_mask(format) + 1, sizeof(double));
    for (uint64_t bits = 0; bits <= format_mask(format); bits++)
        word_format->value[bits] = decode(format, bits);
}

void word_format_close(struct word_format *word_format)
{
    free(word_format->value);
}

static inline uint64_t bits_of(double value)
{
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double double_of(uint64_t bits)
{
    double value;

    memcpy(&value, &bits, sizeof value);
    return value;
}

/* `encode` for a value that is in range, to nearest or toward zero, with no branch on the data.
 * Adding `pivot`, whose last place is the result's, makes the processor do the rounding. */
static inline uint64_t narrow(const struct format *format, double value, int rounding)
{
    enum { FRACTION = DBL_MANT_DIG - 1, BIAS = DBL_MAX_EXP - 1 };
    const int lowest = BIAS + format_min_exp(format);
    const double size = fabs(value);
    const int exp = max_int((int)(bits_of(size) >> FRACTION), lowest);
    const double pivot = double_of((uint64_t)(exp + FRACTION - format->frac_bits) << FRACTION);
    const double sum = size + pivot;
    const uint64_t too_high = (uint64_t)(rounding == ROUND_RZ) & (sum - pivot > size);
    const uint64_t magnitude =
        ((uint64_t)(exp - lowest) << format->frac_bits) + bits_of(sum) - bits_of(pivot) - too_high;
    const uint64_t has_sign = (uint64_t)(format->kind != FORMAT_FNUZ) | (magnitude != 0);

    return magnitude | (bits_of(value) >> 63 & has_sign) * format->sign_bit;
}

void words_split(struct words *words, const struct factor *factor, const struct word_format *split,
                 int count, int rounding)
{
    const struct format format = split->format;
    const int bytes = element_bytes(&format);
    const double step = ldexp(1, format.frac_bits + 1);
    /* Neither a word nor an f32 sum of n products may overflow. */
    const double limit = fmin(split->value[format.largest], sqrt(FLT_MAX / (double)factor->n));

    *words = (struct words){.split = split, .size = SIDE * factor->n};
    words->converted = allocate(words->size, (size_t)bytes);
    for (int w = 0; w < count; w++)
        words->word[w] = allocate(words->size, (size_t)bytes);
    for (int line = 0; line < SIDE; line++)
        words->scale[line] = ldexp(1, ilogb(limit / factor->largest[line]));

    for (size_t first = 0; first < words->size; first += SIDE) {
        double rest[SIDE];

        for (size_t line = 0; line < SIDE; line++)
            rest[line] = factor->value[first + line] * words->scale[line];
        for (int w = 0; w < count; w++) {
            for (size_t line = 0; line < SIDE; line++) {
                const uint64_t bits = narrow(&format, rest[line], rounding);

                element_set(words->word[w], bytes, (ptrdiff_t)(first + line), bits);
                rest[line] = (rest[line] - split->value[bits]) * step;
            }
        }
    }
}

void words_free(struct words *words)
{
    for (int w = 0; w < MOST_WORDS; w++)
        free(words->word[w]);
    free(words->converted);
}

void *words_convert(struct words *words, int index, int places, const struct format *format)
{
    const struct word_format *split = words->split;
    const struct format target = *format;
    const double factor = ldexp(1, -(split->format.frac_bits + 1) * places);
    const int bytes = element_bytes(format);
    const ptrdiff_t size = (ptrdiff_t)words->size;
    void *from = words->word[index], *to = words->converted;

    if (places == 0 && format_same(format, &split->format))
        return from;
    if (bytes == 1) {
        uint8_t table[UINT8_MAX + 1] = {0};

        for (int bits = 0; bits <= UINT8_MAX; bits++) {
            if (isfinite(split->value[bits]))
                table[bits] = (uint8_t)narrow(format, split->value[bits] * factor, ROUND_RNE);
        }
        for (ptrdiff_t i = 0; i < size; i++)
            ((uint8_t *)to)[i] = table[((const uint8_t *)from)[i]];
        return to;
    }
    for (ptrdiff_t i = 0; i < size; i++) {
        const double value = split->value[element_get(from, bytes, i)] * factor;

        element_set(to, bytes, i, narrow(&target, value, ROUND_RNE));
    }
    return to;
}
