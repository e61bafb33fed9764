#include "timing/issue.h"
#include "arith/term.h"

/* Our own stalls: the clocks that `op` must keep behind `producer`, past that one's issue interval.
 */
static int dependence_gap(const struct architecture *arch, const struct operation *producer,
                          const struct operation *op)
{
    const bool reads_c = ranges_overlap(producer->d, op->c);

    if (!arch->short_waits)
        return reads_c && producer->instruction->matrix_class == CLASS_DGEMM &&
                       op->instruction->matrix_class == CLASS_XDL
                   ? RESULT_LATENCY
                   : 0;
    if (ranges_overlap(producer->d, op->a) || ranges_overlap(producer->d, op->b))
        return ENTER_CLOCK + RESULT_LATENCY - READ_A_CLOCK;
    return reads_c && !accumulates_onto(producer, op) ? RESULT_LATENCY : 0;
}

int issue_interval(const struct architecture *arch, const struct instruction *in,
                   const struct instruction *next)
{
    const bool drains = in->matrix_class != CLASS_XDL && next->matrix_class == CLASS_XDL;

    return in->cycles +
           PASS_CLOCKS * (drains ? arch->drain_passes : in->dot_units != next->dot_units);
}

static void hold_until(uint64_t clock, enum stall reason, uint64_t *earliest, enum stall *cause)
{
    if (clock > *earliest) {
        *earliest = clock;
        *cause = reason;
    }
}

uint64_t issue_clock(const struct issue_state *state, const struct architecture *arch,
                     const struct operation *op, enum stall *cause)
{
    const struct issued *last = &state->matrix[0];
    uint64_t earliest = state->next_issue;

    *cause = STALL_NONE;
    if (op->kind == OP_END)
        hold_until(state->idle_from, STALL_DRAIN, &earliest, cause);
    if (is_vector(op) && last->op.instruction)
        hold_until(last->clock + (uint64_t)last->op.instruction->vector_blocked, STALL_BUSY_UNIT,
                   &earliest, cause);
    for (int i = 0; op->kind == OP_MATRIX && i < 2 && state->matrix[i].op.instruction; i++) {
        const struct issued *producer = &state->matrix[i];
        const uint64_t free = producer->clock + (uint64_t)producer->op.instruction->cycles;

        hold_until(producer->clock +
                       (uint64_t)issue_interval(arch, producer->op.instruction, op->instruction),
                   STALL_BUSY_UNIT, &earliest, cause);
        hold_until(free + (uint64_t)dependence_gap(arch, &producer->op, op), STALL_DEPENDENCE,
                   &earliest, cause);
    }
    return earliest;
}

static int last_write_clock(const struct architecture *arch, const struct operation *op)
{
    if (op->kind != OP_MATRIX)
        return is_vector(op) ? vector_write_clock(arch, op) : 0;

    const struct instruction *in = op->instruction;
    const int loop = loop_length(in), last_part = result_parts(in) - 1;
    const int last_slot = ((last_part / loop + 1) * in->steps - 1) * loop + last_part % loop;

    /* The unit is also busy while it counts out empty slots, and until every stall is over. */
    return max_int(ENTER_CLOCK + last_slot + RESULT_LATENCY,
                   max_int(ROUTE_CLOCK + in->cycles, in->vector_blocked) - 1);
}

void issue_note(struct issue_state *state, const struct architecture *arch,
                const struct operation *op, uint64_t clock)
{
    const uint64_t done = clock + (uint64_t)last_write_clock(arch, op) + 1;

    state->next_issue = clock + (uint64_t)op->waits * PASS_CLOCKS;
    if (state->idle_from < state->next_issue)
        state->idle_from = state->next_issue;
    if (state->idle_from < done)
        state->idle_from = done;
    if (op->kind == OP_MATRIX) {
        state->matrix[1] = state->matrix[0];
        state->matrix[0] = (struct issued){*op, clock};
    }
}
