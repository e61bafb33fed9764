#include "files/capture/samples.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arith/dot.h"
#include "base/lines.h"
#include "base/memory.h"
#include "files/capture/probe_value.h"
#include "files/capture/record.h"

struct reader {
    const struct mfmasim_unit *unit;
    struct samples *samples;
    struct lines lines;
    struct column_map map;

    char separator;
    struct csv_record header, record;
    enum radix *radix; /* of each column */
    struct wiring wiring[SAMPLED_ROLES];
    struct piece counter; /* the ILA's "Sample in Window"; its width is 0 if there is none */

    bool follows;       /* the next sample may be that of the next clock */
    uint32_t position;  /* the counter's last value */
    size_t last_digits; /* of every last cell so far; SIZE_MAX if they differ */
};

static bool wire_header(struct reader *reader, struct message *error)
{
    const struct csv_record *header = &reader->header;
    bool *has = reader->samples->has;

    reader->radix = allocate(header->count, sizeof *reader->radix);
    for (size_t i = 0; i < header->count; i++) {
        if (strcasecmp(header->cell[i], "Sample in Window") == 0) {
            reader->counter = (struct piece){.column = i, .column_width = 32, .width = 32};
            reader->radix[i] = RADIX_UNSIGNED;
        }
    }
    for (enum role role = 0; role < SAMPLED_ROLES; role++) {
        if (!columns_wire(&reader->map, reader->unit, role, header->cell, header->count,
                          &reader->wiring[role], error))
            return false;
        has[role] = reader->wiring[role].count > 0;
    }
    return !has[ROLE_OUT_READY] || samples_have_handshake(reader->samples) ||
           fail(error, "stalls by out_ready can be followed only with in_valid and out_valid; "
                       "--map both, or leave it out with --map out_ready=");
}

/* The header is the first line that names a wanted column. Failing that, the first of the widest
 * lines is taken, so that the message lists the columns. */
static bool read_header(struct reader *reader, struct message *error)
{
    uint64_t number = 0;
    bool found = false;

    for (char *line; !found && (line = lines_next(&reader->lines, error));) {
        const char separator = csv_record_separator(line);

        csv_record_read(&reader->record, line + strspn(line, "#"), separator);

        const struct csv_record record = reader->record;

        for (size_t i = 0; i < record.count; i++)
            found |= column_map_wants(&reader->map, record.cell[i]);
        if (found || record.filled > reader->header.filled) {
            reader->record = reader->header;
            reader->header = record;
            reader->separator = separator;
            number = reader->lines.number;
        }
    }
    if (reader->lines.failed)
        return false;
    if (!number)
        return fail(error, "%s is empty", reader->lines.name);
    reader->lines.number = number;
    return wire_header(reader, error) || lines_blame(&reader->lines, error);
}

static bool repeats_header(const struct reader *reader)
{
    for (size_t i = 0; i < reader->header.count; i++)
        if (i < reader->record.count &&
            strcasecmp(reader->record.cell[i], reader->header.cell[i]) != 0)
            return false;
    return true;
}

/* Vivado begins the row with "Radix - ". A name that is not ours gives RADIXES. */
static enum radix radix_named(const char *cell)
{
    enum radix radix = RADIX_UNSTATED;

    if (strncasecmp(cell, "Radix", 5) == 0)
        cell += 5 + strspn(cell + 5, " -");
    while (radix < RADIXES && strcasecmp(cell, radix_names[radix]) != 0)
        radix++;
    return radix;
}

static bool is_radix_row(const struct csv_record *record)
{
    for (size_t i = 0; i < record->count; i++)
        if (*record->cell[i] && radix_named(record->cell[i]) != RADIXES)
            return true;
    return false;
}

/* Adds a piece's bits to the elements of its signal, which are `width` bits each. */
static bool read_piece(const struct reader *reader, const struct piece *piece, int width,
                       uint64_t *elements, bool *unknown, struct message *error)
{
    const char *heading = reader->header.cell[piece->column];
    const enum radix radix = reader->radix[piece->column];
    struct probe_value value;

    if (radix == RADIXES)
        return fail(error, "%s is not in HEX, BINARY, OCTAL, UNSIGNED or SIGNED; export it again",
                    heading);
    if (!probe_value_parse(reader->record.cell[piece->column], radix, piece->column_width, &value,
                           error))
        return fail_at(error, "%s: ", heading);
    *unknown |= value.unknown;
    for (int bit = 0, to = piece->to; bit < piece->width; bit++, to++)
        elements[to / width] |= (uint64_t)probe_value_bit(&value, piece->from + bit) << to % width;
    return true;
}

/* Sets a bit of *unknown for each signal with an x digit. */
static bool read_signals(const struct reader *reader, uint64_t *factors, uint64_t *level,
                         unsigned *unknown, struct message *error)
{
    const struct mfmasim_unit *unit = reader->unit;
    uint64_t *const buses[] = {factors, factors + unit->block};
    const int widths[] = {format_width(&unit->a), format_width(&unit->b)};

    memset(factors, 0, 2 * (size_t)unit->block * sizeof *factors);
    for (enum role role = 0; role < SAMPLED_ROLES; role++) {
        const struct wiring *wiring = &reader->wiring[role];
        const bool bus = role <= ROLE_B;
        bool has_x = false;

        level[role] = role != ROLE_RST && !wiring->count;
        for (size_t i = 0; i < wiring->count; i++)
            if (!read_piece(reader, &wiring->piece[i], bus ? widths[role] : 64,
                            bus ? buses[role] : &level[role], &has_x, error))
                return false;
        *unknown |= (unsigned)has_x << role;
    }
    return true;
}

/* A new window, or rows that were deleted, break the ILA's count. */
static bool follow_counter(struct reader *reader, struct message *error)
{
    uint64_t position = 0;
    bool unknown = false;

    if (!reader->counter.width)
        return true;
    if (!read_piece(reader, &reader->counter, 64, &position, &unknown, error))
        return false;
    reader->follows &= !unknown && position == reader->position + 1;
    reader->position = (uint32_t)position;
    return true;
}

static bool read_sample(struct reader *reader, struct message *error)
{
    const struct mfmasim_unit *unit = reader->unit;
    const size_t stride = 2 * (size_t)unit->block;
    struct samples *samples = reader->samples;
    struct sample sample = {.line = reader->lines.number};
    uint64_t level[SAMPLED_ROLES];

    if (samples->count == MOST_SAMPLES)
        return fail(error, "there are more than %d samples; split the file", MOST_SAMPLES);
    samples->sample =
        reserve(samples->sample, &samples->capacity, samples->count + 1, sizeof sample);
    samples->factors = reserve(samples->factors, &samples->factor_capacity,
                               (samples->count + 1) * stride, sizeof *samples->factors);

    uint64_t *factors = samples->factors + samples->count * stride;

    if (!follow_counter(reader, error) ||
        !read_signals(reader, factors, level, &sample.unknown, error))
        return false;
    if (sample.unknown >> ROLE_RST_N == 0 && (level[ROLE_RST] || !level[ROLE_RST_N])) {
        reader->follows = false;
        return true;
    }
    for (enum role role = ROLE_IN_VALID; role < SAMPLED_ROLES; role++)
        if (sample.unknown >> role & 1)
            return fail(error, "%s is x or z outside a reset", roles[role].name);

    sample.c = level[ROLE_C];
    sample.d = level[ROLE_D];
    sample.opens_window = !reader->follows;
    sample.takes = level[ROLE_IN_VALID] && level[ROLE_IN_READY];
    sample.gives = level[ROLE_OUT_VALID] && level[ROLE_OUT_READY];
    sample.stalled = !level[ROLE_OUT_READY] && (level[ROLE_OUT_VALID] || !level[ROLE_IN_READY]);
    if (sample.takes)
        sample.expected =
            dot_row(unit, &(struct dot){factors, factors + unit->block, stride / 2, sample.c});
    samples->sample[samples->count++] = sample;
    reader->follows = true;
    return true;
}

static bool check_shape(struct reader *reader, struct message *error)
{
    const struct csv_record *record = &reader->record;
    size_t count = record->count, wanted = reader->header.count;

    while (!*reader->header.cell[wanted - 1])
        wanted--;
    while (count > wanted && !*record->cell[count - 1])
        count--;

    const size_t digits = strlen(record->cell[count - 1]);
    const bool shorter = digits < reader->last_digits && reader->last_digits != SIZE_MAX;

    if (reader->lines.unterminated && (count < wanted || shorter))
        return fail(error, "the file is cut off in this line; export it again, or delete the line");
    if (count != wanted)
        return fail(error, "the header has %zu cells, but this line has %zu", wanted, count);
    if (!is_radix_row(record))
        reader->last_digits =
            !reader->last_digits || reader->last_digits == digits ? digits : SIZE_MAX;
    return true;
}

static bool read_line(struct reader *reader, const char *line, struct message *error)
{
    const struct csv_record *record = &reader->record;

    csv_record_read(&reader->record, line, reader->separator);
    if (!record->filled || (record->filled == 1 && line[0] == '#'))
        return true;
    if (repeats_header(reader)) { /* captures joined into one file */
        reader->follows = false;
        return true;
    }
    if (!check_shape(reader, error))
        return false;
    if (!is_radix_row(record))
        return read_sample(reader, error);
    for (size_t i = 0; i < record->count && i < reader->header.count; i++)
        reader->radix[i] = radix_named(record->cell[i]);
    return true;
}

bool samples_read(const char *path, const char *map, const struct mfmasim_unit *unit,
                  struct samples *samples, struct message *error)
{
    struct reader reader = {.unit = unit, .samples = samples};

    *samples = (struct samples){0};

    bool ok = column_map_parse(map, &reader.map, error) && lines_open(&reader.lines, path, error) &&
              read_header(&reader, error);

    samples->name = reader.lines.name;
    for (char *line; ok && (line = lines_next(&reader.lines, error));)
        ok = read_line(&reader, line, error) || lines_blame(&reader.lines, error);
    ok = ok && !reader.lines.failed;

    for (enum role role = 0; role < SAMPLED_ROLES; role++)
        free(reader.wiring[role].piece);
    free(reader.radix);
    free(reader.map.text);
    csv_record_free(&reader.header);
    csv_record_free(&reader.record);
    lines_close(&reader.lines);
    return ok;
}

void samples_free(struct samples *samples)
{
    free(samples->sample);
    free(samples->factors);
    *samples = (struct samples){0};
}
