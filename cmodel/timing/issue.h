/* When an instruction may issue (docs/core.md). */
#ifndef TIMING_ISSUE_H
#define TIMING_ISSUE_H

#include "isa/operation.h"

/* The clock of an instruction's life on which each thing happens, counted from its issue. */
enum {
    READ_A_CLOCK = 1, /* and a vector instruction's source */
    READ_B_CLOCK = 2,
    READ_REST_CLOCK = 3, /* and the next: two more registers of A and of B on each */
    ROUTE_CLOCK = 4,
    ENTER_CLOCK = 5, /* of slot 0 */
    RESULT_LATENCY = 8,
    VECTOR_WRITE_CLOCK = 4,
};

enum stall { STALL_NONE, STALL_BUSY_UNIT, STALL_DEPENDENCE, STALL_DRAIN, STALLS };

struct issued {
    struct operation op;
    uint64_t clock;
};

/* Start from all zeros. */
struct issue_state {
    uint64_t next_issue, idle_from;
    struct issued matrix[2]; /* the last two, the later first */
};

/* The first clock on which `op` can issue, and in *cause what holds it past `next_issue`. */
uint64_t issue_clock(const struct issue_state *state, const struct architecture *arch,
                     const struct operation *op, enum stall *cause);

void issue_note(struct issue_state *state, const struct architecture *arch,
                const struct operation *op, uint64_t clock);

/* The first clock on which the same wave can issue a load or a store. */
static inline uint64_t memory_issue_clock(const struct issue_state *state)
{
    const struct issued *last = &state->matrix[0];

    return last->op.instruction ? last->clock + (uint64_t)last->op.instruction->memory_blocked : 0;
}

/* The clocks from a matrix instruction's issue to the soonest of the next one's. */
int issue_interval(const struct architecture *arch, const struct instruction *in,
                   const struct instruction *next);

/* Slots from a result's step to its next. */
static inline int loop_length(const struct instruction *in)
{
    return in->matrix_class == CLASS_DGEMM || in->dot_units > DOT_UNITS ? RESULT_LATENCY / 2
                                                                        : RESULT_LATENCY;
}

/* On which slot 0 takes its c. A short loop starts late, so all results come out equally late. */
static inline int enter_clock(const struct instruction *in)
{
    return ENTER_CLOCK + RESULT_LATENCY - loop_length(in);
}

/* The slots of one step: half-registers of D, with a pair counting as one, or whole registers. */
static inline int result_parts(const struct instruction *in)
{
    return in->size * in->size * in->blocks / in->dot_units;
}

static inline int vector_write_clock(const struct architecture *arch, const struct operation *op)
{
    return op->kind == OP_ACC_WRITE ? arch->acc_write_clock : VECTOR_WRITE_CLOCK;
}

/* AMD's `read_c_same`: the consumer's C is the producer's D, and is read as fast as it is written.
 */
static inline bool accumulates_onto(const struct operation *producer,
                                    const struct operation *consumer)
{
    return producer->d.first == consumer->c.first && producer->d.count == consumer->c.count &&
           producer->instruction->cycles == consumer->instruction->cycles;
}

#endif
