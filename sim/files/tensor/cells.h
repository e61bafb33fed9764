/* One line of CSV or plain text, cut into cells and read as numbers. */
#ifndef TENSOR_CELLS_H
#define TENSOR_CELLS_H

#include "tables/message.h"

/* Start with all zeros. Empty cells at the end of the line do not count. */
struct cells {
    char separator; /* ' ' stands for any run of blanks */
    size_t count, capacity;
    double *values;

    size_t numbers, words;
    size_t integers;  /* numbers without a point or an exponent */
    bool first_empty; /* the line begins with a separator */
    bool first_word;  /* the first cell that is not empty is a word */
    bool first_integer;
    struct message fault; /* why the first cell that is no number is none */

    size_t empties; /* since the last cell that counts */
};

/* Cuts off a # comment, and finds the separator too if it is given as 0. */
void cells_read(struct cells *cells, char *line, char separator);

void cells_free(struct cells *cells);

#endif
