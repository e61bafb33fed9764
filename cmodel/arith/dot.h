/* Dot products of any unit. */
#ifndef ARITH_DOT_H
#define ARITH_DOT_H

#include "arith/block.h"
#include "arith/trace.h"

/* One block. For a unit with an inner accumulator, pass unit_inner() of it. */
uint64_t dot_block(const struct mfmasim_unit *unit, const struct block *block,
                   struct record *record);

/* Any number of products. */
uint64_t dot_row(const struct mfmasim_unit *unit, const struct dot *dot);

/* The same a block at a time: for (chain_start(&chain, unit, dot); chain_next(&chain);)
 * A chain must not be moved. */
struct chain {
    const struct mfmasim_unit *unit;
    struct dot dot;
    size_t first, end;    /* the last block's places in `dot` */
    struct block block;   /* what it took */
    struct record record; /* and what became of that */
    bool promoted;        /* a run or the row ended with it */
    struct promotion promotion;

    uint64_t result; /* of the row, once it has ended */
    unsigned events; /* of all blocks and promotions so far */

    uint64_t c; /* as the last run left it */
    int run;    /* products of the present run */
    uint32_t key;
    struct mfmasim_unit inner, promoter; /* set only with an inner accumulator */
    struct held held;
    struct spare_block spare;
};

void chain_start(struct chain *chain, const struct mfmasim_unit *unit, const struct dot *dot);

/* False if no block is left. A row of whole blocks may grow between calls, in chain->dot. */
bool chain_next(struct chain *chain);

/* The same for a block that is not in chain->dot. The chain supplies its `c` and `held`. */
void chain_take(struct chain *chain, struct block block, bool ends_row);

/* The unit that made chain->record. */
static inline const struct mfmasim_unit *chain_block_unit(const struct chain *chain)
{
    return unit_has_inner(chain->unit) ? &chain->inner : chain->unit;
}

/* The stages and fields of the unit's pipeline. `record` gives the fields their scale, and may
 * be NULL. */
void dot_layout(const struct mfmasim_unit *unit, const struct record *record,
                struct layout *layout);

int dot_latency(const struct mfmasim_unit *unit);

/* A record's checkpoints, in the slots of that layout. Those of a promotion are left alone. */
void dot_checkpoints(const struct mfmasim_unit *unit, const struct record *record, uint64_t *slots);

/* The same two, with the promotion that follows the block. `inner` is the unit_inner(). */
void dot_promoted_layout(const struct mfmasim_unit *unit, const struct record *record,
                         const struct promotion *promotion, struct layout *layout);
void dot_promoted_checkpoints(const struct mfmasim_unit *inner, const struct record *record,
                              const struct promotion *promotion, uint64_t *slots);

#endif
