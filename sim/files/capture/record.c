#include "files/capture/record.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/memory.h"

char csv_record_separator(const char *line)
{
    size_t most = 0;
    char best = strchr(line, '|') ? '|' : ',';

    for (const char *separator = ",;\t"; *separator; separator++) {
        size_t count = 0;

        for (const char *letter = line; *letter; letter++)
            count += *letter == *separator;
        if (count > most) {
            most = count;
            best = *separator;
        }
    }
    return best;
}

static void add_cell(void *field, size_t length, void *context)
{
    struct csv_record *record = context;
    char *text = text_of("%s", length ? trim(field) : "");

    record->cell = reserve(record->cell, &record->capacity, record->count + 1, sizeof text);
    record->cell[record->count++] = text;
    record->filled += *text != '\0';
}

static void empty(struct csv_record *record)
{
    while (record->count)
        free(record->cell[--record->count]);
    record->filled = 0;
}

void csv_record_read(struct csv_record *record, const char *line, char separator)
{
    const size_t length = strlen(line);
    struct csv_parser parser;

    empty(record);
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)separator);
    if (csv_parse(&parser, line, length, add_cell, NULL, record) != length)
        out_of_memory(); /* the only failure of a parser that is not strict */
    csv_fini(&parser, add_cell, NULL, record);
    csv_free(&parser);
}

void csv_record_free(struct csv_record *record)
{
    empty(record);
    free(record->cell);
    *record = (struct csv_record){0};
}
