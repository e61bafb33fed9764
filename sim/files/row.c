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

static void write_field(FILE *file, const struct format *format, const uint64_t *bits, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fputs_unlocked(bits_text(format, bits[i]).text, file);
        putc_unlocked(' ', file);
    }
}

/* Ends a field, with the scales of its side if it has any that the unit takes. */
static void end_field(FILE *file, const struct row *row, const uint8_t *side)
{
    for (size_t k = 0; side && unit_is_scaled(row->unit) && k < row->in.k;
         k += (size_t)row->unit->scale_block)
        fprintf(file, "%s%02x ", k ? "" : "* ", scale_over(row->in.scales, side, k));
    fputs("| ", file);
}

void row_write(FILE *file, const struct row *row)
{
    const struct mfmasim_unit *unit = row->unit;
    const char *word = expectation_word(row->d.kind);

    write_field(file, &unit->a, row->in.a, row->in.k);
    end_field(file, row, row->in.scales.a);
    write_field(file, &unit->b, row->in.b, row->in.k);
    end_field(file, row, row->in.scales.b);
    write_field(file, &unit->out, &row->in.c, 1);
    end_field(file, row, NULL);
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
