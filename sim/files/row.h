/* One test case, whatever it was read from. */
#ifndef FILES_ROW_H
#define FILES_ROW_H

#include <stdio.h>

#include "arith/block.h"

enum { LONGEST_ROW = 1 << 20 };

enum expectation { EXPECT_BITS, EXPECT_NAN, EXPECT_ZERO, EXPECT_UNKNOWN };

struct expected {
    enum expectation kind;
    uint64_t bits;
    int missing_digits; /* the file ends in this pattern, which is shorter than its c */
};

struct row {
    const struct mfmasim_unit *unit;
    struct dot in;
    struct expected d;
    const char *label; /* NULL if none */

    enum evidence evidence;
    const char *file;
    uint64_t line;
};

/* Where readers send their rows. A row and all that it points to last only for the call. */
struct row_sink {
    bool (*take)(void *context, const struct row *row, struct message *error);
    bool (*wants)(void *context,
                  const struct mfmasim_unit *unit); /* a file's own; NULL wants all */
    void *context;
    const struct mfmasim_unit *unit; /* if not NULL, it replaces the unit of every row */
};

bool expected_matches(const struct format *out, struct expected expected, uint64_t result);

/* True if the expected pattern is the start of `result`, with the end of the file after it. */
bool expected_was_cut(struct expected expected, uint64_t result);

/* "nan", "zero" or "?"; NULL for a bit pattern. */
const char *expectation_word(enum expectation kind);

/* "a | b | c | d  # label", without a newline. */
void row_write(FILE *file, const struct row *row);

/* The same, for the caller to free. */
char *row_text(const struct row *row);

#endif
