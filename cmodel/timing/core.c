#include "timing/core.h"

#include <string.h>

static void decode_word(struct mfmasim_core *core, uint64_t word)
{
    struct message unused;

    core->word = word;
    core->illegal = !operation_decode(core->isa, word, &core->offered, &unused);
}

void core_init(struct mfmasim_core *core, const struct mfmasim_isa *isa)
{
    core->isa = isa;
    decode_word(core, 0);
}

void core_reset(struct mfmasim_core *core)
{
    core->issue = (struct issue_state){0};
    core->reading = (struct issued){0};
    for (int i = 0; i < RUNNERS; i++)
        core->runner[i].issued = core->reading;
    for (int i = 0; i < RESULT_LATENCY; i++)
        core->slot[i].writes = false;
    for (int i = 0; i < VECTOR_RING; i++)
        core->vector[i].valid = false;
}

void core_settle(struct mfmasim_core *core, mfmasim_core_pins *pins)
{
    enum stall cause;

    if (pins->word_i != core->word)
        decode_word(core, pins->word_i);
    pins->ready_o =
        core->clock >= issue_clock(&core->issue, core->isa->arch, &core->offered, &cause);
    pins->illegal_o = core->illegal;
    pins->idle_o = core->clock >= core->issue.idle_from;
}

static void read_operands(struct mfmasim_core *core)
{
    const struct operation *op = &core->reading.op;
    const uint64_t age = core->clock - core->reading.clock;

    if (is_vector(op) && age == READ_A_CLOCK) {
        const uint64_t due =
            core->reading.clock + (uint64_t)vector_write_clock(core->isa->arch, op);
        const bool port_taken = core->vector[due % VECTOR_RING].valid;
        struct vector_write *write = &core->vector[(due - port_taken) % VECTOR_RING];

        write->valid = true;
        write->reg = op->d.first;
        read_vector_source(op, &core->registers, write->lane);
    } else if (op->kind == OP_MATRIX && age == READ_A_CLOCK) {
        latch(core->latched.a, &core->registers, op->a, 0, 2);
        latch(core->latched.index, &core->registers, op->index, 0, 1);
    } else if (op->kind == OP_MATRIX && (age == READ_B_CLOCK || age == READ_SPARSE_B_CLOCK)) {
        latch(core->latched.b, &core->registers, op->b, age == READ_B_CLOCK ? 0 : 2, 2);
    }
}

static void write_results(struct mfmasim_core *core, struct slot *slot)
{
    for (int i = 0; slot->writes && i < DOT_UNITS; i++)
        place_set(&core->registers.word[slot->reg],
                  (struct place){0, slot->half * DOT_UNITS + i, 0, slot->wide ? 64 : 32},
                  slot->value[i]);
    slot->writes = false;
}

/* Takes the slot, if any, that the runner has entering the dot units on this clock. */
static void run_slot(struct mfmasim_core *core, struct runner *runner)
{
    const struct operation *op = &runner->issued.op;
    const struct instruction *in = op->instruction;
    const uint64_t age = in ? core->clock - runner->issued.clock - (uint64_t)enter_clock(in) : 0;

    if (!in || age >= (uint64_t)in->cycles)
        return;

    const int number = (int)age, loop = loop_length(in);
    const int step = number / loop % in->steps,
              part = number / (loop * in->steps) * loop + number % loop;

    struct slot *slot = &core->slot[(core->clock + (uint64_t)loop) % RESULT_LATENCY];

    if (part >= result_parts(in))
        return;
    slot->writes = step == in->steps - 1;
    slot->out = &in->unit->out;
    slot->wide = format_width(slot->out) == 64;
    slot->reg = op->d.first + result_place_at(in, part / 2, 0).reg;
    slot->half = part % 2;

    uint64_t *values = &runner->values[part / 2][slot->half * DOT_UNITS];

    slot->value = values;
    if (step > 0)
        return;
    read_accumulators(op, &core->registers, part / 2, slot->half * DOT_UNITS, DOT_UNITS, values);
    if (part % loop == loop - 1 || part == result_parts(in) - 1) {
        const int first = part / loop * loop / 2;

        factors_results(&runner->factors, first, part / 2 + 1 - first, &runner->values[first]);
    }
}

/* The order is the register file's: operands are read as they were, C is read past the results'
 * write, and a vector instruction writes last. */
void core_clock(struct mfmasim_core *core, const mfmasim_core_pins *pins)
{
    struct slot *slot = &core->slot[core->clock % RESULT_LATENCY];
    struct vector_write *vector = &core->vector[core->clock % VECTOR_RING];

    read_operands(core);
    write_results(core, slot);
    for (int i = 0; i < RUNNERS; i++)
        run_slot(core, &core->runner[i]);
    if (vector->valid)
        memcpy(core->registers.word[vector->reg], vector->lane, sizeof vector->lane);
    vector->valid = false;

    if (core->reading.op.kind == OP_MATRIX && core->clock - core->reading.clock == ROUTE_CLOCK) {
        struct runner *runner = &core->runner[core->started++ % RUNNERS];

        runner->issued = core->reading;
        factors_route(&runner->factors, core->isa, &runner->issued.op, core->reading_mode,
                      &core->latched);
    }
    if (pins->valid_i && pins->ready_o) {
        issue_note(&core->issue, core->isa->arch, &core->offered, core->clock);
        core->reading = (struct issued){core->offered, core->clock};
        core->reading_mode = pins->mode_i;
    }
    core->clock++;
}
