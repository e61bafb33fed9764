/* Someone else's unit, seen from outside: a design in Verilator, a board, or a command. */
#ifndef ENGINES_SUBJECT_H
#define ENGINES_SUBJECT_H

#include "arith/block.h"

/* One dot product, and what the subject made of it. */
struct query {
    struct dot in;
    uint64_t d;
    uint64_t unknown; /* the bits of d that are x */
};

struct subject {
    int block; /* the products that it takes at once; 0 if it takes rows as they are */
    int rows,
        cols; /* of a tile, or 1. A query goes to the element of its row and col, modulo these */
    bool keeps_sum; /* it takes rows of many blocks */
    bool shows_sum; /* ... and gives a result after each */
    bool lacks_c;
    bool takes_random; /* bits for stochastic rounding, which follow from a query's row and col */
    uint64_t usual_count; /* of random cases, by its speed */

    /* Fills in every `d`. The queries must fit it. */
    bool (*answer)(struct subject *subject, struct query *queries, size_t count,
                   struct message *error);
    void (*close)(struct subject *subject);

    /* Set with an error that is a finding, such as a hang or a lost result, rather than bad usage
     * or a broken link. */
    bool at_fault;
};

static inline bool subject_takes_rows(const struct subject *subject)
{
    return !subject->block || subject->keeps_sum;
}

/* A copy with patterns and scales of its own, cut or filled up with +0 to `k`. */
struct query query_copy(const struct query *query, size_t k);
void query_free(struct query *query);

/* Whether one side of each row has the same scales, as far as both rows go. */
bool same_scales(const struct dot *x, const uint8_t *of_x, const struct dot *y,
                 const uint8_t *of_y);

/* A copy in whole blocks. If the subject lacks c, a block in front stands in for it as nearly as
 * one product of the unit can. */
struct query query_fit(const struct query *query, const struct subject *subject,
                       const struct mfmasim_unit *unit);

/* Fills in every `d`, for rows of any length. A subject that takes only blocks gets each result as
 * the next block's c. */
bool subject_ask(struct subject *subject, struct query *queries, size_t count,
                 struct message *error);

#endif
