#include "engines/dut/bench.h"

#include <inttypes.h>

#include "arith/term.h"
#include "engines/dut/isolate.h"

static int pieces(const struct bench *bench, enum role role)
{
    return bench->pins.wiring->signal[role].width;
}

int bench_streams(const struct bench *bench)
{
    return max_int(pieces(bench, ROLE_IN_READY), 1);
}

/* The first stream is written first, and so has the highest bit. */
static bool is_on(const struct bench *bench, enum role role, int bit, int stream)
{
    return stream == ALL_STREAMS || bench_streams(bench) == 1 ||
           bit == pieces(bench, role) - 1 - stream;
}

void bench_set(const struct bench *bench, enum role role, int stream, bool level)
{
    for (int bit = 0; bit < pieces(bench, role); bit++) {
        if (is_on(bench, role, bit, stream))
            pins_write(&bench->pins, role, bit, level);
    }
}

bool bench_is_high(const struct bench *bench, enum role role, int stream)
{
    uint64_t unknown;

    for (int bit = 0; bit < pieces(bench, role); bit++) {
        if (is_on(bench, role, bit, stream) &&
            (!pins_read(&bench->pins, role, bit, &unknown) || unknown))
            return false;
    }
    return true;
}

static uint64_t random_of(const struct shape *shape, const struct dot *dot, size_t beat)
{
    const struct mfmasim_unit *unit = shape->unit;
    const uint64_t bits = block_random(unit, random_key(unit, dot->row, dot->col), (uint32_t)beat);

    return shape->half_random && unit->round != ROUND_SR ? bits >> unit->random_bits : bits;
}

/* A unit without scales has none, whatever the row brings. */
static void show_scales(const struct bench *bench, enum role role, const struct query *query,
                        size_t first)
{
    const struct subject *subject = bench->subject;
    const struct shape *shape = &bench->pins.wiring->shape;
    const struct scales scales =
        unit_is_scaled(shape->unit) ? query->in.scales : (struct scales){0};
    const int count = shape_scales(shape);

    for (int i = 0; i < count; i++)
        pins_write(&bench->pins, role,
                   role == ROLE_SCALE_A ? query_row(subject, query) * count + i
                                        : i * subject->cols + query_col(subject, query),
                   scale_over(scales, role == ROLE_SCALE_A ? scales.a : scales.b,
                              first + (size_t)i * scales.span));
}

static void show_query(const struct bench *bench, enum role role, const struct query *query,
                       size_t beat)
{
    const struct subject *subject = bench->subject;
    const int row = query_row(subject, query), col = query_col(subject, query);
    const size_t first = beat * (size_t)subject->block;

    if (role_is_scale(role)) {
        show_scales(bench, role, query, first);
        return;
    }
    if (role > ROLE_B) {
        pins_write(&bench->pins, role, row * subject->cols + col,
                   role == ROLE_C ? query->in.c
                                  : random_of(&bench->pins.wiring->shape, &query->in, beat));
        return;
    }
    for (int k = 0; k < subject->block; k++)
        pins_write(&bench->pins, role,
                   role == ROLE_A ? row * subject->block + k : k * subject->cols + col,
                   (role == ROLE_A ? query->in.a : query->in.b)[first + (size_t)k]);
}

void bench_show(const struct bench *bench, int stream, const struct script *script, struct cue cue)
{
    const struct shape *shape = &bench->pins.wiring->shape;
    const struct transaction *transaction = script ? &script->transaction[cue.transaction] : NULL;

    for (enum role role = ROLE_A; !role_is_bit(role); role++) {
        const enum role beside = role < ROLE_RANDOM ? role : role == ROLE_SCALE_B ? ROLE_B : ROLE_A;
        const int own = min_int((int)beside, bench_streams(bench) - 1);

        if (role == ROLE_D || !bench_has(bench, role) || (stream != ALL_STREAMS && stream != own))
            continue;
        for (int i = 0;
             (!script || shape->rows * shape->cols > 1) && i < role_elements(shape, role); i++)
            pins_write(&bench->pins, role, i, 0);
        for (size_t i = script ? transaction->end : 0; script && i-- > transaction->first;) {
            const struct query *query = &script->queries[i];

            if (query->in.k <= cue.beat * (size_t)shape->block)
                break;
            show_query(bench, role, query, cue.beat);
        }
    }
}

static void settle(struct bench *bench, bool level)
{
    struct model *model = bench->pins.model;
    struct run *run = bench->run;

    bench_set(bench, ROLE_CLK, ALL_STREAMS, level);

    const char *ending = bench->ended ? NULL : model->settle(model);

    if (ending) {
        bench->ended = run->at_fault = true;
        run->marked = run->clock;
        fail(&run->fault, "the design %s in clock %" PRIu64, ending, run->clock);
    }
}

/* In a waveform, the inputs change just after the rising edge. */
void bench_begin_clock(struct bench *bench)
{
    struct model *model = bench->pins.model;
    const struct run *run = bench->run;
    const bool recording = model->record && run->clock >= run->first && run->clock <= run->last;

    if (recording) {
        settle(bench, true);
        model->record(model, run->clock * PERIOD_NS);
    }
    settle(bench, false);
    if (recording)
        model->record(model, run->clock * PERIOD_NS + PERIOD_NS / 2);
}

void bench_end_clock(struct bench *bench)
{
    settle(bench, true);
    if (++bench->run->clock % 64 == 0)
        isolate_heartbeat();
}

void bench_pass_clocks(struct bench *bench, int count)
{
    for (int i = 0; i < count; i++) {
        bench_begin_clock(bench);
        bench_end_clock(bench);
    }
}

/* Assertions rest meanwhile, since the state before a reset means nothing. */
void bench_reset(struct bench *bench, int clocks)
{
    static const enum role low[] = {ROLE_IN_VALID, ROLE_CLEAR, ROLE_FIRST, ROLE_LAST, ROLE_RST_N};
    struct model *model = bench->pins.model;

    if (model->arm)
        model->arm(model, false);
    for (size_t i = 0; i < sizeof low / sizeof *low; i++)
        bench_set(bench, low[i], ALL_STREAMS, false);
    bench_set(bench, ROLE_OUT_READY, ALL_STREAMS, true);
    bench_set(bench, ROLE_RST, ALL_STREAMS, true);
    bench_pass_clocks(bench, clocks);
    bench_set(bench, ROLE_RST, ALL_STREAMS, false);
    bench_set(bench, ROLE_RST_N, ALL_STREAMS, true);
    if (model->arm)
        model->arm(model, true);
}
