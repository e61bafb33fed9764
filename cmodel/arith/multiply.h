/* The step that every family starts with: from bit patterns to terms. */
#ifndef ARITH_MULTIPLY_H
#define ARITH_MULTIPLY_H

#include "arith/block.h"
#include "arith/record.h"

/* Starts a record: its terms, special values and operand events. */
void multiply_block(const struct mfmasim_unit *unit, const struct block *block,
                    struct record *record);

#endif
