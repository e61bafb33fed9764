#include "programs/cu/compute_unit.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "programs/cu/counters.h"
#include "timing/issue.h"

/* What the waves of a SIMD compete for. */
enum port { NO_PORT, VECTOR_PORT, SCALAR_PORT, GLOBAL_PORT, LDS_PORT, PORTS };

struct wave {
    int number, priority;
    struct wave_registers *registers;
    const struct wave_statement *next; /* NULL once it has ended */
    const struct wave_statement *barrier, *last_loop;
    struct issue_state issue;
    struct wave_counters counters;
};

struct unit {
    const struct cu_setup *setup;
    struct schedule *schedule;
    uint64_t clock;
    struct wave wave[MOST_WAVES];
    struct issue_state core[SIMDS];
    uint64_t queue_end[COUNTERS]; /* in clocks times the bandwidth */
    uint8_t lds[LDS_BYTES];
};

static enum port port_of(const struct cu_instruction *in)
{
    switch (in->opcode->form) {
    case FORM_SCALAR:
    case FORM_MOVK:
    case FORM_COMPARE:
    case FORM_BRANCH:
        return SCALAR_PORT;
    case FORM_GLOBAL_LOAD:
    case FORM_GLOBAL_STORE:
        return GLOBAL_PORT;
    case FORM_LDS_READ:
    case FORM_LDS_WRITE:
    case FORM_BPERMUTE:
        return LDS_PORT;
    default:
        return in->op.kind == OP_MATRIX || is_vector(&in->op) ? VECTOR_PORT : NO_PORT;
    }
}

/* The operation as the SIMD's core sees it, where each wave has registers of its own. */
static struct operation on_core(const struct wave *wave)
{
    const int base = wave->number / SIMDS * REGISTERS;
    struct operation op = wave->next->in.op;

    op.d.first += base;
    op.a.first += base;
    op.b.first += base;
    op.c.first += base;
    return op;
}

/* What the wave does on this clock, unless another takes its port. */
static enum wave_state intent(const struct unit *unit, const struct wave *wave)
{
    static const enum wave_state doing[PORTS] = {DOING_SCALAR, DOING_VECTOR, DOING_SCALAR,
                                                 DOING_GLOBAL, DOING_LDS};
    const struct cu_instruction *in = &wave->next->in;
    const struct architecture *arch = unit->setup->isa->arch;
    const enum port port = port_of(in);
    enum stall cause;

    if (wave->barrier)
        return WAITING_BARRIER;
    if (port == VECTOR_PORT) {
        const struct issue_state *core = &unit->core[wave->number % SIMDS];
        const struct operation op = on_core(wave);

        if (issue_clock(core, arch, &op, &cause) > unit->clock)
            return cause == STALL_DEPENDENCE ? WAITING_DEPENDENCE : WAITING_MATRIX_CORE;
        return op.kind == OP_MATRIX ? DOING_MATRIX : DOING_VECTOR;
    }
    if (cu_is_access(in) && memory_issue_clock(&wave->issue) > unit->clock)
        return WAITING_MATRIX_CORE;
    for (enum counter counter = VMCNT; counter < COUNTERS; counter++) {
        if (counter_holds(&wave->counters, counter, in, unit->clock))
            return counter == VMCNT ? WAITING_VMCNT : WAITING_LGKMCNT;
    }
    return issue_clock(&wave->issue, arch, &in->op, &cause) > unit->clock ? WAITING_DRAIN
                                                                          : doing[port];
}

static bool start_access(struct unit *unit, struct wave *wave, struct message *error)
{
    const struct cu_instruction *in = &wave->next->in;
    const enum counter counter = counter_of(in);
    const struct byte_memory lds = {unit->lds, LDS_BYTES};
    const struct memory_timing timing = unit->setup->timing[counter];
    uint64_t *queue_end = &unit->queue_end[counter];

    if (*queue_end < unit->clock * timing.bandwidth)
        *queue_end = unit->clock * timing.bandwidth;
    *queue_end += (uint64_t)in->opcode->dwords * sizeof(uint32_t) * LANES;
    counters_note_access(&wave->counters, wave->next,
                         (*queue_end + timing.bandwidth - 1) / timing.bandwidth + timing.latency);
    return apply_access(in, wave->registers, counter == VMCNT ? &unit->setup->global : &lds, error);
}

/* All but a matrix instruction's result and an access. Returns the statement to go on with. */
static const struct wave_statement *take_effect(const struct unit *unit, struct wave *wave)
{
    const struct wave_statement *statement = wave->next;
    const struct cu_instruction *in = &statement->in;

    switch (in->opcode->form) {
    case FORM_CORE:
        if (is_vector(&in->op))
            execute(&in->op, unit->setup->mode, &wave->registers->vector);
        return in->op.kind == OP_END ? NULL : statement + 1;
    case FORM_VECTOR:
        apply_vector(in, wave->registers);
        break;
    case FORM_SCALAR:
    case FORM_MOVK:
    case FORM_COMPARE:
        apply_scalar(in, wave->registers);
        break;
    case FORM_BRANCH: {
        const struct wave_statement *target = &unit->setup->program->statement[statement->target];

        if (!(in->opcode->condition & (wave->registers->scc ? IF_SCC1 : IF_SCC0)))
            break;
        if (target <= statement)
            wave->last_loop = statement;
        return target;
    }
    case FORM_WAITCNT:
        counters_note_waitcnt(&wave->counters, in);
        break;
    case FORM_BARRIER:
        wave->barrier = statement;
        break;
    case FORM_SETPRIO:
        wave->priority = in->priority;
        break;
    default:
        break;
    }
    return statement + 1;
}

static bool fault(const struct unit *unit, const struct wave *wave,
                  const struct wave_statement *statement, struct message *error)
{
    fail_at(error, "wave %d, clock %" PRIu64 ": ", wave->number, unit->clock);
    return wave_statement_blame(statement, error);
}

static bool issue(struct unit *unit, struct wave *wave, struct message *error)
{
    const struct cu_setup *setup = unit->setup;
    const struct wave_statement *statement = wave->next;
    const struct operation *op = &statement->in.op;
    mfmasim_registers *registers = &wave->registers->vector;
    uint32_t d[MOST_RESULT_ITEMS][LANES];
    const struct cu_event event = {unit->clock, wave->number, statement, registers, d[0]};
    const int simd = wave->number % SIMDS;

    if (op->kind == OP_MATRIX)
        matrix_result(op, setup->mode, registers, d);
    if (!counters_allow(&wave->counters, statement, error) ||
        !setup->observe(setup->context, &event, error) ||
        (cu_is_access(&statement->in) && !start_access(unit, wave, error)))
        return fault(unit, wave, statement, error);
    if (op->kind == OP_MATRIX) {
        memcpy(registers->word[op->d.first], d, (size_t)op->d.count * sizeof *d);
        schedule_add_busy(&unit->schedule->simd[simd],
                          (struct busy_span){unit->clock,
                                             unit->clock + (uint64_t)op->instruction->cycles,
                                             wave->number});
    }
    if (port_of(&statement->in) == VECTOR_PORT) {
        const struct operation shared = on_core(wave);

        issue_note(&unit->core[simd], setup->isa->arch, &shared, unit->clock);
    }
    issue_note(&wave->issue, setup->isa->arch, op, unit->clock);
    wave->next = take_effect(unit, wave);
    return true;
}

static bool step_simd(struct unit *unit, int simd, struct message *error)
{
    struct wave *low = &unit->wave[simd], *high = &unit->wave[simd + SIMDS];
    const bool high_first = high->priority > low->priority;
    struct wave *const waves[] = {high_first ? high : low, high_first ? low : high};
    enum wave_state states[] = {WAVE_STATES, WAVE_STATES}; /* ended, or still issuing */
    bool taken[PORTS] = {false};

    for (int i = 0; i < 2; i++) {
        if (waves[i]->next && waves[i]->issue.next_issue <= unit->clock)
            states[i] = intent(unit, waves[i]);
    }
    for (int i = 0; i < 2; i++) {
        struct wave *wave = waves[i];

        if (states[i] == WAVE_STATES)
            continue;

        const enum port port = port_of(&wave->next->in);
        struct wave_span span = {unit->clock, unit->clock + PASS_CLOCKS,
                                 (uint32_t)((wave->barrier ? wave->barrier : wave->next) -
                                            unit->setup->program->statement),
                                 states[i]};

        if (span.state < FIRST_STALL && taken[port])
            span.state = WAITING_ARBITRATION;
        if (span.state < FIRST_STALL) {
            taken[port] = port != NO_PORT;
            if (!issue(unit, wave, error))
                return false;
            span.end = wave->issue.next_issue;
        }
        if (wave->next)
            schedule_add(&unit->schedule->wave[wave->number], span);
    }
    return true;
}

/* Lets the waves go on if all have come to a barrier. */
static bool settle_barrier(struct unit *unit, struct message *error)
{
    const struct wave *waiting = NULL, *ended = NULL;

    for (int i = unit->setup->waves - 1; i >= 0; i--) {
        const struct wave *wave = &unit->wave[i];

        if (wave->next && !wave->barrier)
            return true;
        *(wave->barrier ? &waiting : &ended) = wave;
    }
    if (waiting && ended) {
        fail(error,
             "barrier deadlock: wave %d has ended without coming to it; "
             "every wave must run as many s_barrier as the others",
             ended->number);
        return fault(unit, waiting, waiting->barrier, error);
    }
    for (int i = 0; i < unit->setup->waves; i++)
        unit->wave[i].barrier = NULL;
    return true;
}

/* The first that has not ended, and is at no barrier; NULL when the run is over. */
static const struct wave *running_wave(const struct unit *unit)
{
    for (int i = 0; i < unit->setup->waves; i++) {
        if (unit->wave[i].next && !unit->wave[i].barrier)
            return &unit->wave[i];
    }
    return NULL;
}

static bool run_clocks(struct unit *unit, struct message *error)
{
    for (const struct wave *wave; (wave = running_wave(unit)); unit->clock += PASS_CLOCKS) {
        if (unit->clock > unit->setup->max_cycles) {
            fail(error, "%s after %" PRIu64 " cycles; raise --max-cycles if it needs longer",
                 wave->last_loop ? "endless loop? It has not ended" : "the program has not ended",
                 unit->setup->max_cycles);
            return fault(unit, wave, wave->last_loop ? wave->last_loop : wave->next, error);
        }
        for (int simd = 0; simd < SIMDS; simd++) {
            if (!step_simd(unit, simd, error))
                return false;
        }
        if (!settle_barrier(unit, error))
            return false;
        unit->schedule->cycles = unit->clock;
    }
    return true;
}

bool cu_run(const struct cu_setup *setup, struct wave_registers *registers,
            struct schedule *schedule, struct message *error)
{
    struct unit *unit = allocate(1, sizeof *unit);

    unit->setup = setup;
    unit->schedule = schedule;
    schedule->program = setup->program;
    schedule->arch = setup->isa->arch->name;
    schedule->waves = setup->waves;
    for (int i = 0; i < setup->waves; i++) {
        unit->wave[i].number = i;
        unit->wave[i].registers = &registers[i];
        unit->wave[i].next = setup->program->statement;
        schedule->wave[i].simd = i % SIMDS;
    }

    const bool ok = run_clocks(unit, error);

    free(unit);
    return ok;
}
