/* A capture with a line for each sample: from Vivado's ILA, Quartus's SignalTap, or any other. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "files/capture/readers.h"
#include "files/capture/record.h"

struct reader {
    struct samples *samples;
    struct lines *lines;

    char separator;
    struct csv_record header, record;
    struct terminal *columns;
    enum radix *radix; /* of each column */

    size_t counter;     /* the column of the ILA's "Sample in Window", plus 1; or 0 */
    uint64_t position;  /* the counter's last value */
    size_t last_digits; /* of every last cell so far; SIZE_MAX if they differ */
};

static bool wire_header(struct reader *reader, struct message *error)
{
    const struct csv_record *header = &reader->header;

    reader->columns = allocate(header->count, sizeof *reader->columns);
    reader->radix = allocate(header->count, sizeof *reader->radix);
    for (size_t i = 0; i < header->count; i++) {
        reader->columns[i].name = header->cell[i];
        if (strcasecmp(header->cell[i], "Sample in Window") == 0) {
            reader->counter = i + 1;
            reader->radix[i] = RADIX_UNSIGNED;
        }
    }
    return samples_connect(reader->samples,
                           (struct terminals){reader->columns, header->count, "column"}, error);
}

/* The header is the first line that names a wanted column. Failing that, the first of the widest
 * lines is taken, so that the message lists the columns. SignalTap lists its buses before that. */
static bool read_header(struct reader *reader, struct message *error)
{
    struct lines *lines = reader->lines;
    uint64_t number = 0;
    bool found = false, in_groups = false;

    for (char *line; !found && (line = lines_next(lines, error));) {
        const char separator = csv_record_separator(line);

        csv_record_read(&reader->record, line + strspn(line, "#"), separator);

        const struct csv_record record = reader->record;

        if (record.filled == 1)
            in_groups = strcasecmp(record.cell[0], "Groups:") == 0;
        for (size_t i = 0; i < record.count && !in_groups; i++)
            found |= wiring_wants(&reader->samples->wiring, record.cell[i]);
        if (found || (record.filled > reader->header.filled && !in_groups)) {
            reader->record = reader->header;
            reader->header = record;
            reader->separator = separator;
            number = lines->number;
        }
    }
    if (lines->failed)
        return false;
    if (!number)
        return fail(error, "%s is empty", lines->name);
    lines->number = number;
    return wire_header(reader, error) || lines_blame(lines, error);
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

/* Other columns may hold any text. */
static bool is_radix_row(const struct reader *reader)
{
    const struct csv_record *record = &reader->record;

    for (size_t i = 0; i < record->count; i++) {
        if (*record->cell[i] && radix_named(record->cell[i]) != RADIXES &&
            (strncasecmp(record->cell[i], "Radix", 5) == 0 ||
             wiring_uses(&reader->samples->wiring, i)))
            return true;
    }
    return false;
}

/* A new window, or rows that were deleted, break the ILA's count. */
static bool follow_counter(struct reader *reader, struct message *error)
{
    const size_t column = reader->counter - 1;
    struct probe_value value;

    if (!reader->counter || reader->radix[column] == RADIXES)
        return true;
    if (!probe_value_parse(reader->record.cell[column], reader->radix[column], 32, &value, error))
        return fail_at(error, "%s: ", reader->header.cell[column]);
    if (value.unknown || value.word[0] != reader->position + 1)
        samples_break(reader->samples);
    reader->position = value.word[0];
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

    if (reader->lines->unterminated && (count < wanted || shorter))
        return fail(error, "the file is cut off in this line; export it again, or delete the line");
    if (count != wanted)
        return fail(error, "the header has %zu cells, but this line has %zu", wanted, count);
    if (!is_radix_row(reader))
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
        samples_break(reader->samples);
        return true;
    }
    if (!check_shape(reader, error))
        return false;
    if (!is_radix_row(reader))
        return follow_counter(reader, error) &&
               samples_add(reader->samples, record->cell, reader->radix, reader->lines->number,
                           error);
    for (size_t i = 0; i < record->count && i < reader->header.count; i++)
        reader->radix[i] = radix_named(record->cell[i]);
    return true;
}

bool samples_read_csv(struct samples *samples, struct lines *lines, struct message *error)
{
    struct reader reader = {.samples = samples, .lines = lines};
    bool ok = read_header(&reader, error);

    for (char *line; ok && (line = lines_next(lines, error));)
        ok = read_line(&reader, line, error) || lines_blame(lines, error);
    free(reader.columns);
    free(reader.radix);
    csv_record_free(&reader.header);
    csv_record_free(&reader.record);
    return ok && !lines->failed;
}
