/* Vector files (docs/commands.md). */
#ifndef FILES_VECTORS_H
#define FILES_VECTORS_H

#include "base/lines.h"
#include "base/number.h"
#include "files/row.h"

enum { VECTOR_FORMAT = 1 };

/* Streams every row to the sink, and stops at the first error. */
bool vectors_read(struct lines *lines, const struct row_sink *sink, struct message *error);

/* "-" is standard input. */
bool vectors_read_file(const char *path, const struct row_sink *sink, struct message *error);

bool vectors_read_built_in(const struct row_sink *sink, struct message *error);

/* A growing list of bit patterns. */
struct patterns {
    uint64_t *bits;
    size_t count, capacity;
};

/* Replaces the list with the 1 to LONGEST_ROW hex patterns of `text`, which it changes. */
bool patterns_parse(struct patterns *patterns, const struct format *format, char *text,
                    struct message *error);

struct scale_list {
    uint8_t *bytes;
    size_t capacity;
};

/* The same for the scales of one side of `k` products, each read by `parse`. Their number must be
 * right. */
bool scale_list_parse(struct scale_list *list, const struct mfmasim_unit *unit, size_t k,
                      char *text, scale_parser *parse, struct message *error);

#endif
