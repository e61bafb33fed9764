/* What instructions compute, apart from when. */
#ifndef ISA_EXECUTE_H
#define ISA_EXECUTE_H

#include "isa/factors.h"

enum { MOST_RESULT_ITEMS = 32 };

/* Item `item` of C in `count` lanes from `lane`, as the operation takes it. */
void read_accumulators(const struct operation *op, const mfmasim_registers *registers, int item,
                       int lane, int count, uint64_t *values);

/* Where item `item` of a lane is in C or D. */
static inline struct place result_place_at(const struct instruction *in, int item, int lane)
{
    const int bits = format_width(&in->unit->out);

    return (struct place){item * (bits / 32), lane, 0, bits};
}

/* The 64 lanes that a vector instruction writes. */
void read_vector_source(const struct operation *op, const mfmasim_registers *registers,
                        uint32_t lanes[LANES]);

/* Reads every operand, then writes. It keeps to the scalar model. */
void execute(const struct operation *op, uint32_t mode, mfmasim_registers *registers);

#endif
