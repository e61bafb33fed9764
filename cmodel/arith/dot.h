/* Dot products of any unit. */
#ifndef ARITH_DOT_H
#define ARITH_DOT_H

#include "arith/block.h"
#include "arith/trace.h"

uint64_t dot_block(const struct mfmasim_unit *unit, const struct block *block,
                   struct record *record);

/* Any number of products, with each block's result as the next one's c. */
uint64_t dot_row(const struct mfmasim_unit *unit, const struct dot *dot);

/* The same a block at a time: for (chain_start(&chain, unit, dot); chain_next(&chain);) */
struct chain {
    const struct mfmasim_unit *unit;
    struct dot dot;
    size_t first, end;    /* the last block's products in `dot` */
    struct block block;   /* what it took */
    struct record record; /* and what became of that */
    unsigned events;      /* of all blocks so far */
    struct spare_block spare;
};

void chain_start(struct chain *chain, const struct mfmasim_unit *unit, const struct dot *dot);

/* False if no block is left. A row of whole blocks may grow between calls, in chain->dot. */
bool chain_next(struct chain *chain);

/* The stages and fields of the unit's pipeline. `record` gives the fields their scale, and may
 * be NULL. */
void dot_layout(const struct mfmasim_unit *unit, const struct record *record,
                struct layout *layout);

int dot_latency(const struct mfmasim_unit *unit);

/* A record's checkpoints, in the slots of that layout. */
void dot_checkpoints(const struct mfmasim_unit *unit, const struct record *record, uint64_t *slots);

#endif
