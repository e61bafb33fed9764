/* The size of a case, and the ways to make it smaller. */
#ifndef CHECK_MOVES_H
#define CHECK_MOVES_H

#include "validate/check/check.h"

enum { MOVES = 6, MOST_CANDIDATES = 1024 };

/* Compared in this order. A term is c or a product, and counts unless all of its bits are 0. */
struct case_size {
    int terms, bits;
    size_t k;
};

struct case_size case_size_of(const struct query *query);
int compare_sizes(const struct query *first, const struct query *second);

/* Adds the smaller cases that one kind of move reaches. The boldest kind is 0. */
void propose_smaller(const struct check *check, const struct query *query, int move,
                     struct case_list *candidates);

#endif
