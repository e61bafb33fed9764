/* Text, one line at a time, in bounded memory. */
#ifndef BASE_LINES_H
#define BASE_LINES_H

#include <stdint.h>
#include <stdio.h>

#include "base/embedded.h"
#include "tables/message.h"

enum { LONGEST_LINE_MIB = 48 }; /* holds the longest row of f64, with 0x and commas */

struct lines {
    const char *name;  /* for messages */
    uint64_t number;   /* of the line last returned, from 1 */
    bool unterminated; /* that line is the last, and has no newline */
    bool failed;

    FILE *file;
    char *buffer;
    size_t capacity, start, end;
};

/* "-" is standard input. */
bool lines_open(struct lines *lines, const char *path, struct message *error);
bool lines_open_embedded(struct lines *lines, const struct embedded_file *file,
                         struct message *error);

/* The next line, without its line ending or a byte-order mark; the caller may change it.
 * NULL at the end, and on an error, which sets `failed`. */
char *lines_next(struct lines *lines, struct message *error);

/* Before the first line is read: the file's first bytes, or with `whole` all of them. */
bool lines_peek(struct lines *lines, bool whole, const char **bytes, size_t *size,
                struct message *error);

/* All the lines that are left, each with a newline, for the caller to free; NULL on an error. */
char *lines_rest(struct lines *lines, struct message *error);

/* Puts the current file and line in front of the message; returns false. */
bool lines_blame(const struct lines *lines, struct message *error);

void lines_close(struct lines *lines);

/* Cuts off blanks at both ends, in place. */
char *trim(char *text);

#endif
