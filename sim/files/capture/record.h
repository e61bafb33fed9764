/* One line of CSV, cut into cells of text. */
#ifndef CAPTURE_RECORD_H
#define CAPTURE_RECORD_H

#include "tables/message.h"

/* Start with all zeros. */
struct csv_record {
    char **cell; /* without quotes or surrounding blanks */
    size_t count, capacity;
    size_t filled; /* cells that are not empty */
};

/* The most frequent of comma, semicolon and tab; or else a bar, which Quartus has in its names. */
char csv_record_separator(const char *line);

void csv_record_read(struct csv_record *record, const char *line, char separator);
void csv_record_free(struct csv_record *record);

#endif
