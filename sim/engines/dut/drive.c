#include "engines/dut/drive.h"

#include <inttypes.h>

#include "engines/dut/isolate.h"
#include "engines/traffic.h"

enum {
    RESET_CLOCKS = 16,
    PATIENCE = 4096, /* clocks without a transfer that make a hang */
    PERIOD_NS = 10,
    STEPS = 8,
};

struct bench {
    const struct wiring *wiring;
    struct run *run;
    bool finished;

    size_t sent, received;
    bool offering;                       /* a block was offered and not taken */
    bool in_flight[LONGEST_LATENCY + 1]; /* by clock: a block went in */
};

static void set(const struct bench *bench, enum role role, bool level)
{
    if (bench->wiring->port[role])
        *(uint8_t *)bench->wiring->port[role]->bits = level;
}

/* A port that is missing counts as high. */
static bool is_high(const struct bench *bench, enum role role)
{
    return !bench->wiring->port[role] || port_read(bench->wiring->port[role]);
}

static void set_operands(const struct bench *bench, const struct query *query)
{
    const struct wiring *wiring = bench->wiring;

    port_write(wiring->port[ROLE_A], query->in.a, wiring->block);
    port_write(wiring->port[ROLE_B], query->in.b, wiring->block);
    port_write(wiring->port[ROLE_C], &query->in.c, 1);
}

static void settle(struct bench *bench, bool level)
{
    struct model *model = bench->wiring->model;

    set(bench, ROLE_CLK, level);
    if (!bench->finished && !model->settle(model)) {
        bench->finished = bench->run->at_fault = true;
        bench->run->marked = bench->run->clock;
        fail(&bench->run->fault, "the design called $finish in clock %" PRIu64, bench->run->clock);
    }
}

/* Lets the outputs follow the inputs. In a waveform, these change just after the rising edge. */
static void begin_clock(struct bench *bench)
{
    struct model *model = bench->wiring->model;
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

static void end_clock(struct bench *bench)
{
    settle(bench, true);
    if (++bench->run->clock % 64 == 0)
        isolate_heartbeat();
}

static void pass_clocks(struct bench *bench, int count)
{
    for (int i = 0; i < count; i++) {
        begin_clock(bench);
        end_clock(bench);
    }
}

static void reset(struct bench *bench, int clocks)
{
    set(bench, ROLE_IN_VALID, false);
    set(bench, ROLE_OUT_READY, true);
    set(bench, ROLE_RST, true);
    set(bench, ROLE_RST_N, false);
    pass_clocks(bench, clocks);
    set(bench, ROLE_RST, false);
    set(bench, ROLE_RST_N, true);
}

/* Holds the operands, and returns the last clock in which d changed; -1 if it never did. */
static int time_step(struct bench *bench, const struct query *query, uint64_t *d)
{
    int changed = -1;

    set_operands(bench, query);
    for (int clock = 0; clock <= 2 * LONGEST_LATENCY; clock++) {
        begin_clock(bench);
        if (port_read(bench->wiring->port[ROLE_D]) != *d)
            changed = clock;
        *d = port_read(bench->wiring->port[ROLE_D]);
        end_clock(bench);
    }
    return changed;
}

/* Something between 1 and 2 or, for an integer, a small one. */
static uint64_t plain_number(const struct format *format, struct random *random)
{
    if (format->kind == FORMAT_INTEGER)
        return random_bits(random) & 7;
    return (uint64_t)format->bias << (format->frac_bits + format->pad_bits) |
           (random_bits(random) & format->fraction_mask);
}

void drive_find_latency(const struct wiring *wiring, struct run *run)
{
    struct bench bench = {.wiring = wiring, .run = run};
    struct random random = random_start(1, FOR_OPERANDS, 0);
    const char *name = wiring->port[ROLE_D]->name;
    uint64_t a[MAX_BLOCK], b[MAX_BLOCK], d = 0;
    int latency = -1;

    reset(&bench, RESET_CLOCKS);
    set(&bench, ROLE_IN_VALID, true);
    for (int step = 0; step <= STEPS; step++) {
        for (int k = 0; k < wiring->block; k++) {
            a[k] = plain_number(&wiring->a, &random);
            b[k] = plain_number(&wiring->b, &random);
        }

        const struct query query = {
            .in.a = a, .in.b = b, .in.c = plain_number(&wiring->out, &random)};
        const int changed = time_step(&bench, &query, &d);

        if (step > 0) /* the first only flushes the state of power-up */
            latency = max_int(latency, changed);
    }
    if (bench.finished)
        return;
    run->at_fault = latency < 0 || latency > LONGEST_LATENCY;
    if (latency < 0)
        fail(&run->fault,
             "no result: %s does not follow the operands; check the clock, the polarity of reset "
             "(--ports rst= or rst_n=) and any enable (--tie)",
             name);
    else if (latency > LONGEST_LATENCY)
        fail(&run->fault, "no latency fits: %s still changes %d clocks after the operands have",
             name, LONGEST_LATENCY);
    else
        run->latency = latency;
}

/* One clock of traffic; no `queries`, no blocks. A block, once offered, stays until it is taken.
 * Returns whether anything was transferred. */
static bool exchange(struct bench *bench, const struct query *queries, struct weather weather)
{
    const struct port *const *port = bench->wiring->port;
    struct run *run = bench->run;
    const bool left = queries && bench->sent < run->count;
    const bool valid = left && (bench->offering || !weather.gap || !port[ROLE_IN_VALID]);
    const bool ready = !weather.stall || !port[ROLE_OUT_READY] || !port[ROLE_OUT_VALID];

    /* A gap shows another block's operands, and the last block's stay. */
    if (left)
        set_operands(bench, &queries[valid ? bench->sent : run->clock % run->count]);
    set(bench, ROLE_IN_VALID, valid);
    set(bench, ROLE_OUT_READY, ready);
    begin_clock(bench);

    const bool taken = valid && is_high(bench, ROLE_IN_READY);

    bench->in_flight[run->clock % (LONGEST_LATENCY + 1)] = taken;

    const uint64_t entered = run->clock + LONGEST_LATENCY + 1 - (uint64_t)run->latency;
    const bool given = port[ROLE_OUT_VALID] ? ready && is_high(bench, ROLE_OUT_VALID)
                                            : bench->in_flight[entered % (LONGEST_LATENCY + 1)];

    bench->offering = valid && !taken;
    bench->sent += taken;
    if (given && bench->received < run->count)
        run->results[bench->received] = port_read(port[ROLE_D]);
    if (given && (bench->received == run->index || bench->received == bench->sent))
        run->marked = run->clock;
    bench->received += given;
    end_clock(bench);
    return taken || given;
}

/* Waits for a result that no block accounts for. */
static void await_extra(struct bench *bench)
{
    for (int i = 0; i < LONGEST_LATENCY && bench->received == bench->sent; i++)
        exchange(bench, NULL, (struct weather){0});
}

/* Fills the pipeline and resets it for one clock: none of those blocks may come out later. */
static void reset_in_flight(struct bench *bench, const struct query *queries)
{
    set_operands(bench, queries);
    set(bench, ROLE_IN_VALID, true);
    pass_clocks(bench, RESET_CLOCKS);
    reset(bench, 1);
}

static void blame(const struct bench *bench, bool after_reset)
{
    const struct port *const *port = bench->wiring->port;
    struct run *run = bench->run;

    run->at_fault = true;
    if (bench->received > bench->sent)
        fail(&run->fault,
             "extra result: in clock %" PRIu64 ", %s marks result %zu after %zu blocks%s",
             run->marked, port[ROLE_OUT_VALID]->name, bench->received, bench->sent,
             after_reset ? "; reset must drop the blocks in flight" : "");
    else if (bench->sent < run->count)
        fail(&run->fault, "hang: %s stayed low for %d clocks, after %zu blocks and %zu results",
             port[ROLE_IN_READY]->name, PATIENCE, bench->sent, bench->received);
    else if (!bench->received)
        fail(&run->fault,
             "hang: %s never rose, after %zu blocks and %d more clocks; check the clock and the "
             "polarity of reset (--ports rst= or rst_n=)",
             port[ROLE_OUT_VALID]->name, bench->sent, PATIENCE);
    else
        fail(&run->fault, "lost results: %zu blocks went in, and only %zu results came out%s",
             bench->sent, bench->received,
             port[ROLE_IN_READY]
                 ? ""
                 : "; a design that cannot take a block on every clock needs --ports in_ready=");
}

void drive_batch(const struct wiring *wiring, const struct query *queries, struct run *run)
{
    const struct port *const *port = wiring->port;
    const bool tries_reset =
        run->count > 1 && port[ROLE_OUT_VALID] && (port[ROLE_RST] || port[ROLE_RST_N]);
    struct bench bench = {.wiring = wiring, .run = run};
    struct traffic traffic = {.random = random_start(queries->in.c, FOR_TRAFFIC, run->count)};

    reset(&bench, RESET_CLOCKS);
    if (tries_reset) {
        reset_in_flight(&bench, queries);
        await_extra(&bench);
    }

    const bool survived_reset = bench.received;

    for (int idle = 0; idle < PATIENCE && !bench.finished && bench.received <= bench.sent &&
                       bench.received < run->count;) {
        idle = exchange(&bench, queries, traffic_next(&traffic)) ? 0 : idle + 1;
        if (idle == PATIENCE)
            run->marked = run->clock - PATIENCE;
    }
    if (bench.received == run->count)
        await_extra(&bench);
    if (!bench.finished && (bench.received != run->count || bench.sent != run->count))
        blame(&bench, survived_reset);
}
