/* Someone else's unit, seen from outside: a design in Verilator, a board, or a command. */
#ifndef ENGINES_SUBJECT_H
#define ENGINES_SUBJECT_H

#include "arith/block.h"

/* One dot product, and what the subject made of it. */
struct query {
    struct dot in;
    uint64_t d;
};

struct subject {
    int block; /* the products that it takes at once; 0 if it takes rows of any length */

    /* Fills in every `d`. If `block` is not 0, every k equals it. */
    bool (*answer)(struct subject *subject, struct query *queries, size_t count,
                   struct message *error);
    void (*close)(struct subject *subject);

    /* Set with an error that is a finding, such as a hang or a lost result, rather than bad usage
     * or a broken link. */
    bool at_fault;
};

/* Fills in every `d`, for rows of any length. A row goes to a subject with a block one block at a
 * time, filled up with +0, and each result is the next block's c. */
bool subject_ask(struct subject *subject, struct query *queries, size_t count,
                 struct message *error);

#endif
