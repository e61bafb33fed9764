#include "files/row.h"

#include "arith/term.h"
#include "base/memory.h"
#include "base/number.h"

bool expected_matches(const struct format *out, struct expected expected, uint64_t result)
{
    const bool integer = out->kind == FORMAT_INTEGER;

    if (expected.kind == EXPECT_NAN)
        return !integer && special_of(out, result) == NOT_A_NUMBER;
    if (expected.kind == EXPECT_ZERO)
        return result == 0 || (!integer && result == out->sign_bit);
    return expected.kind == EXPECT_BITS && result == expected.bits;
}

bool expected_was_cut(struct expected expected, uint64_t result)
{
    return expected.missing_digits > 0 && result >> (4 * expected.missing_digits) == expected.bits;
}

const char *expectation_word(enum expectation kind)
{
    static const char *const words[] = {NULL, "nan", "zero", "?"};

    return words[kind];
}

static void write_field(FILE *file, const struct format *format, const uint64_t *bits, size_t count,
                        const uint8_t *scales, size_t scale_count)
{
    for (size_t i = 0; i < count; i++) {
        fputs_unlocked(bits_text(format, bits[i]).text, file);
        putc_unlocked(' ', file);
    }
    for (size_t i = 0; scales && i < scale_count; i++)
        fprintf(file, "%s%02x ", i ? "" : "* ", scales[i]);
    fputs("| ", file);
}

void row_write(FILE *file, const struct row *row)
{
    const struct mfmasim_unit *unit = row->unit;
    const char *word = expectation_word(row->d.kind);
    const size_t scales = scales_count(row->in.scales, row->in.k);

    write_field(file, &unit->a, row->in.a, row->in.k, row->in.scales.a, scales);
    write_field(file, &unit->b, row->in.b, row->in.k, row->in.scales.b, scales);
    write_field(file, &unit->out, &row->in.c, 1, NULL, 0);
    fputs(word ? word : bits_text(&unit->out, row->d.bits).text, file);
    if (row->label)
        fprintf(file, "  # %s", row->label);
}

char *row_text(const struct row *row)
{
    struct text_stream text;

    row_write(text_begin(&text), row);
    return text_end(&text);
}
