#include "files/vectors.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/number.h"

struct reader {
    const struct lines *lines;
    const struct row_sink *sink;
    struct mfmasim_unit unit;
    struct row row;
    struct patterns a, b;
    struct scale_list scales_a, scales_b;
    bool rows_since_evidence, unwanted, has_rows;
};

bool patterns_parse(struct patterns *patterns, const struct format *format, char *text,
                    struct message *error)
{
    patterns->count = 0;
    for (const char *word; (word = next_word(&text));) {
        if (patterns->count == LONGEST_ROW)
            return fail(error, "more than the limit of %d values", LONGEST_ROW);
        if (patterns->count == patterns->capacity)
            patterns->bits =
                reserve(patterns->bits, &patterns->capacity, patterns->count + 1, sizeof(uint64_t));
        if (!parse_bits(format, word, &patterns->bits[patterns->count++], error))
            return false;
    }
    return patterns->count > 0 || fail(error, "no value");
}

bool scale_list_parse(struct scale_list *list, const struct mfmasim_unit *unit, size_t k,
                      char *text, scale_parser *parse, struct message *error)
{
    if (!unit_is_scaled(unit))
        return fail(error, "%s takes no scales; the units that end in .mx do", unit->name);

    const size_t wanted = scales_count((struct scales){.span = (size_t)unit->scale_block}, k);
    size_t count = 0;
    uint8_t scale;

    list->bytes = reserve(list->bytes, &list->capacity, wanted, 1);
    for (const char *word; (word = next_word(&text)); count++) {
        if (!parse(word, &scale, error))
            return false;
        if (count < wanted)
            list->bytes[count] = scale;
    }
    return count == wanted ||
           fail(error, "%zu values need %zu scale%s, one for each %d, and there are %zu", k, wanted,
                wanted == 1 ? "" : "s", unit->scale_block, count);
}

static bool read_format(struct reader *reader, char *value, struct message *error)
{
    const char *name = next_word(&value), *number = next_word(&value);
    int64_t version;

    (void)reader;
    if (!number || strcasecmp(name, "mfmasim-vectors") != 0 || next_word(&value) ||
        !integer_parse(number, 10, 1, INT64_MAX, &version))
        return fail(error, "expected 'format: mfmasim-vectors %d'", VECTOR_FORMAT);
    return version <= VECTOR_FORMAT ||
           fail(error, "format %" PRId64 " is newer than this program's %d; upgrade mfmasim",
                version, VECTOR_FORMAT);
}

/* A section inherits no evidence from the rows before it. */
static bool read_unit(struct reader *reader, char *value, struct message *error)
{
    const struct row_sink *sink = reader->sink;

    if (reader->rows_since_evidence)
        reader->row.evidence = EVIDENCE_UNSTATED;
    if (sink->unit && !sink->wants)
        return true;
    if (!unit_parse(value, &reader->unit, error))
        return false;
    reader->row.unit = sink->unit ? sink->unit : &reader->unit;
    reader->unwanted = sink->wants && !sink->wants(sink->context, &reader->unit);
    return true;
}

static bool read_evidence(struct reader *reader, char *value, struct message *error)
{
    int level;

    if (!choose("evidence", value, evidence_names, EVIDENCE_UNSTATED, &level, error))
        return false;
    reader->row.evidence = (enum evidence)level;
    reader->rows_since_evidence = false;
    return true;
}

static const struct {
    const char *name;
    bool (*read)(struct reader *reader, char *value, struct message *error);
} headers[] = {
    {"format", read_format},
    {"unit", read_unit},
    {"evidence", read_evidence},
    {"source", NULL},
};

static bool read_header(struct reader *reader, const char *name, char *value, struct message *error)
{
    struct suggestion nearest = {.typed = name};

    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++) {
        if (strcasecmp(name, headers[i].name) == 0)
            return !headers[i].read || headers[i].read(reader, value, error);
        suggest(&nearest, headers[i].name);
    }
    return fail(error, "unknown header '%.40s'%s", name,
                nearest.text[0] ? nearest.text : "; start a comment with #");
}

static const char *only_word(char *text, struct message *error)
{
    const char *word = next_word(&text);

    if (word && !next_word(&text))
        return word;
    fail(error, word ? "more than one value" : "no value; is the file cut short?");
    return NULL;
}

static int digits_missing(const struct format *format, const char *word)
{
    return format_hex_digits(format) -
           (int)strlen(strncasecmp(word, "0x", 2) == 0 ? word + 2 : word);
}

static bool read_expected(struct reader *reader, const char *word, const char *c_word,
                          struct message *error)
{
    struct row *row = &reader->row;
    const struct format *out = &row->unit->out;

    row->d = (struct expected){.kind = EXPECT_BITS};
    for (enum expectation kind = EXPECT_NAN; kind <= EXPECT_UNKNOWN; kind++) {
        if (strcasecmp(word, expectation_word(kind)) == 0) {
            row->d.kind = kind;
            return true;
        }
    }
    if (reader->lines->unterminated && !row->label && digits_missing(out, c_word) == 0)
        row->d.missing_digits = digits_missing(out, word);
    return parse_bits(out, word, &row->d.bits, error);
}

/* "patterns", or "patterns * scales". */
static bool read_side(const struct mfmasim_unit *unit, const struct format *format, char *text,
                      struct patterns *patterns, struct scale_list *list, const uint8_t **scales,
                      struct message *error)
{
    const bool ok =
        patterns_parse(patterns, format, strsep(&text, "*"), error) &&
        (!text || scale_list_parse(list, unit, patterns->count, text, parse_scale_byte, error));

    *scales = text ? list->bytes : NULL;
    return ok;
}

static bool read_row(struct reader *reader, char *text, struct message *error)
{
    struct row *row = &reader->row;
    char *a = strsep(&text, "|"), *b = strsep(&text, "|"), *c = strsep(&text, "|");
    char *d = strsep(&text, "|");
    const char *c_word, *d_word;

    if (!b && !row->unit)
        return fail(error, "expected a header such as 'unit: cdna3.f16'; start a comment with #");
    if (!d || text)
        return fail(error, "a row has four fields, 'a... | b... | c | d'%s",
                    text ? ", and this one has more" : "; this one is cut short");
    if (!row->unit)
        return fail(error, "the row has no unit; put a 'unit:' line above it, or give --unit");

    if (!read_side(row->unit, &row->unit->a, a, &reader->a, &reader->scales_a, &row->in.scales.a,
                   error))
        return fail_at(error, "a: ");
    if (!read_side(row->unit, &row->unit->b, b, &reader->b, &reader->scales_b, &row->in.scales.b,
                   error))
        return fail_at(error, "b: ");
    if (reader->a.count != reader->b.count)
        return fail(error, "a has %zu values and b has %zu", reader->a.count, reader->b.count);
    if (!(c_word = only_word(c, error)) || !parse_bits(&row->unit->out, c_word, &row->in.c, error))
        return fail_at(error, "c: ");
    if (!(d_word = only_word(d, error)) || !read_expected(reader, d_word, c_word, error))
        return fail_at(error, "d: ");

    row->in.a = reader->a.bits;
    row->in.b = reader->b.bits;
    row->in.k = reader->a.count;
    row->in.scales.span = unit_scale_span(row->unit);
    row->line = reader->lines->number;
    return true;
}

static bool read_line(struct reader *reader, char *line, struct message *error)
{
    char *text = trim(strsep(&line, "#"));
    char *mark = text + strcspn(text, ":|");

    if (!text[strspn(text, ", \t")])
        return true;
    if (*mark == ':') {
        *mark = '\0';
        return read_header(reader, trim(text), trim(mark + 1), error) ||
               lines_blame(reader->lines, error);
    }
    reader->has_rows = reader->rows_since_evidence = true;
    if (reader->unwanted)
        return true;
    reader->row.label = line ? trim(line) : NULL;
    if (!read_row(reader, text, error))
        return lines_blame(reader->lines, error);
    return reader->sink->take(reader->sink->context, &reader->row, error);
}

bool vectors_read(struct lines *lines, const struct row_sink *sink, struct message *error)
{
    struct reader reader = {
        .lines = lines,
        .sink = sink,
        .row = {.unit = sink->unit, .evidence = EVIDENCE_UNSTATED, .file = lines->name},
    };
    bool ok = true;

    for (char *line; ok && (line = lines_next(lines, error));)
        ok = read_line(&reader, line, error);
    free(reader.a.bits);
    free(reader.b.bits);
    free(reader.scales_a.bytes);
    free(reader.scales_b.bytes);
    return ok && !lines->failed &&
           (reader.has_rows ||
            fail(error, "no case was checked in %s, which holds no row", lines->name));
}

bool vectors_read_file(const char *path, const struct row_sink *sink, struct message *error)
{
    struct lines lines;
    const bool ok = lines_open(&lines, path, error) && vectors_read(&lines, sink, error);

    lines_close(&lines);
    return ok;
}

bool vectors_read_built_in(const struct row_sink *sink, struct message *error)
{
    bool ok = true;

    for (const struct embedded_file *file = embedded_vectors; ok && file->name; file++) {
        struct lines lines;

        ok = lines_open_embedded(&lines, file, error) && vectors_read(&lines, sink, error);
        lines_close(&lines);
    }
    return ok;
}
