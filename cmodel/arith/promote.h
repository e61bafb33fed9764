/* The end of a run: c becomes c plus the inner accumulator, added exactly and rounded once. */
#ifndef ARITH_PROMOTE_H
#define ARITH_PROMOTE_H

#include "arith/record.h"

/* `last` is the record of the run's last block, which ran as `inner`. */
void promote(const struct mfmasim_unit *promoter, const struct mfmasim_unit *inner,
             const struct record *last, uint64_t c, uint32_t random, struct promotion *promotion);

#endif
