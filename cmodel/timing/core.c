#include "timing/core.h"

#include <string.h>

static void decode(struct mfmasim_core *core, uint64_t prefix, uint64_t word)
{
    struct message unused;

    core->code = (struct encoding){prefix, word};
    core->offers_prefix = !prefix && is_prefix(core->isa, word);
    core->illegal =
        !encoding_decode(core->isa, core->code, &core->offered, &unused) && !core->offers_prefix;
}

void core_init(struct mfmasim_core *core, const struct mfmasim_isa *isa)
{
    core->isa = isa;
    decode(core, 0, 0);
}

void core_reset(struct mfmasim_core *core)
{
    decode(core, 0, 0);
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

    if (pins->word_i != core->code.word)
        decode(core, core->code.prefix, pins->word_i);
    pins->ready_o = core->offers_prefix || core->clock >= issue_clock(&core->issue, core->isa->arch,
                                                                      &core->offered, &cause);
    pins->illegal_o = core->illegal;
    pins->idle_o = core->clock >= core->issue.idle_from;
}

static void read_factors(struct mfmasim_core *core, const struct operation *op, int age)
{
    const mfmasim_registers *registers = &core->registers;
    const int ports = core->isa->arch->operand_ports;
    struct latched *latched = &core->latched;

    if (age == READ_A_CLOCK) {
        latch(latched->a, registers, op->a, 0, ports);
        latch(latched->index, registers, op->index, 0, 1);
        latch(latched->scale[0], registers, op->scale[0].range, 0, 1);
    } else if (age == READ_B_CLOCK) {
        latch(latched->b, registers, op->b, 0, ports);
        latch(latched->scale[1], registers, op->scale[1].range, 0, 1);
    } else {
        latch(latched->a, registers, op->a, ports + 2 * (age - READ_REST_CLOCK), 2);
        latch(latched->b, registers, op->b, ports + 2 * (age - READ_REST_CLOCK), 2);
    }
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
    } else if (op->kind == OP_MATRIX && age <= ROUTE_CLOCK) {
        read_factors(core, op, (int)age);
    }
}

static void write_results(struct mfmasim_core *core, struct slot *slot)
{
    for (int i = 0; slot->writes && i < slot->lanes; i++)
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
    const int item_parts = LANES / in->dot_units, item = part / item_parts;
    struct slot *slot = &core->slot[(core->clock + (uint64_t)loop) % RESULT_LATENCY];

    if (part >= result_parts(in))
        return;
    slot->writes = step == in->steps - 1;
    slot->out = &in->unit->out;
    slot->wide = format_width(slot->out) == 64;
    slot->reg = op->d.first + result_place_at(in, item, 0).reg;
    slot->half = part % item_parts;
    slot->lanes = in->dot_units;

    uint64_t *values = &runner->values[item][slot->half * DOT_UNITS];

    slot->value = values;
    if (step > 0)
        return;
    read_accumulators(op, &core->registers, item, slot->half * DOT_UNITS, slot->lanes, values);
    if (part % loop == loop - 1 || part == result_parts(in) - 1) {
        const int first = part / loop * loop / item_parts;

        factors_results(&runner->factors, first, item + 1 - first, &runner->values[first]);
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
        factors_route(&runner->factors, &runner->issued.op, core->reading_mode, &core->latched);
    }
    if (pins->valid_i && core->offers_prefix) {
        decode(core, core->code.word, 0);
    } else if (pins->valid_i && pins->ready_o) {
        issue_note(&core->issue, core->isa->arch, &core->offered, core->clock);
        core->reading = (struct issued){core->offered, core->clock};
        core->reading_mode = pins->mode_i;
        if (core->code.prefix)
            decode(core, 0, 0);
    }
    core->clock++;
}
