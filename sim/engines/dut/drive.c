#include "engines/dut/drive.h"

#include <inttypes.h>
#include <stdlib.h>

#include "engines/traffic.h"

enum {
    PATIENCE = 4096 /* clocks without a transfer that make a hang */,
    RING = LONGEST_LATENCY + 1
};

struct stream {
    struct cue next;
    bool valid; /* on this clock. A beat, once offered, stays until it is taken */
    struct traffic traffic;
};

struct driver {
    struct bench *bench;
    struct script script;
    bool sends; /* false while it only listens */

    struct stream stream[STREAMS];
    struct cue sent;       /* the first beat that some stream has yet to hand over */
    struct cue answered;   /* the first beat that may still get a result */
    size_t owed, received; /* results */
    size_t cleared;        /* transactions that have had their clock of `clear` */

    bool in_flight[RING]; /* by clock: a beat went in that has a result */
    bool was_done;        /* out_valid, on the clock before */
    bool rested;          /* no result came on the clock before */
};

static bool is_drained(const struct driver *driver)
{
    return driver->received == driver->owed;
}

/* A row's sum is emptied only when all earlier results are out, so that it does not matter how
 * soon `clear` acts. */
static bool awaits_clear(const struct driver *driver, struct cue cue)
{
    return bench_has(driver->bench, ROLE_CLEAR) && cue.transaction == driver->cleared &&
           cue.transaction < driver->script.count;
}

static bool may_offer(const struct driver *driver, struct cue cue)
{
    return driver->sends && cue.transaction < driver->script.count && !awaits_clear(driver, cue) &&
           (!driver->bench->one_at_a_time ||
            (cue.number == driver->sent.number && is_drained(driver) && driver->rested));
}

/* Between beats a design that has a valid sees other operands, so that it cannot lean on them. One
 * that takes a beat at a time may, and a sum without a valid gets zeros. */
static void present(struct driver *driver, int number, bool gap)
{
    const struct bench *bench = driver->bench;
    const struct script *script = &driver->script;
    struct stream *stream = &driver->stream[number];
    const bool has_valid = bench_has(bench, ROLE_IN_VALID);

    if (!stream->valid) {
        stream->valid = may_offer(driver, stream->next) && !(gap && has_valid);
        if (stream->valid)
            bench_show(bench, number, script, stream->next);
        else if (has_valid && !bench->one_at_a_time && driver->sends)
            bench_show(bench, number, script, (struct cue){bench->run->clock % script->count});
        else if (!has_valid && bench->subject->keeps_sum)
            bench_show(bench, number, NULL, stream->next);
    }
    bench_set(bench, ROLE_IN_VALID, number, stream->valid);
    if (number == 0) {
        bench_set(bench, ROLE_FIRST, ALL_STREAMS, stream->valid && stream->next.beat == 0);
        bench_set(bench, ROLE_LAST, ALL_STREAMS,
                  stream->valid && cue_is_last(script, stream->next));
    }
}

/* Returns whether any stream moved. */
static bool follow_transfers(struct driver *driver)
{
    const struct bench *bench = driver->bench;
    bool moved = false, all_ahead = true, owes = false;

    for (int i = 0; i < bench_streams(bench); i++) {
        struct stream *stream = &driver->stream[i];

        if (stream->valid && bench_is_high(bench, ROLE_IN_READY, i)) {
            stream->next = cue_next(&driver->script, stream->next);
            stream->valid = false;
            moved = true;
        }
        all_ahead &= stream->next.number > driver->sent.number;
    }
    if (all_ahead) {
        owes = cue_has_result(&driver->script, driver->sent);
        driver->sent = cue_next(&driver->script, driver->sent);
    }
    driver->owed += owes;
    driver->in_flight[bench->run->clock % RING] = owes;
    return moved;
}

/* A `done` may stay high until the next start, so one at a time it is the rise that counts. */
static bool result_comes(struct driver *driver, bool ready)
{
    const struct bench *bench = driver->bench;
    const bool done = bench_is_high(bench, ROLE_OUT_VALID, ALL_STREAMS),
               was_done = driver->was_done;

    driver->was_done = done;
    if (!bench_has(bench, ROLE_OUT_VALID))
        return driver->in_flight[(bench->run->clock + RING - (uint64_t)bench->run->latency) % RING];
    return done && (bench->one_at_a_time && !bench_has(bench, ROLE_OUT_READY) ? !was_done : ready);
}

static void take_result(struct driver *driver)
{
    const struct script *script = &driver->script;
    const struct subject *subject = script->subject;
    struct run *run = driver->bench->run;

    if (driver->received++ == driver->owed) {
        run->marked = run->clock;
        return;
    }
    while (!cue_has_result(script, driver->answered))
        driver->answered = cue_next(script, driver->answered);

    const struct transaction *transaction = &script->transaction[driver->answered.transaction];

    for (size_t i = transaction->first; i < transaction->end; i++) {
        const struct query *query = &script->queries[i];
        const int element = query_row(subject, query) * subject->cols + query_col(subject, query);

        if (query->in.k != (driver->answered.beat + 1) * (size_t)subject->block)
            continue;
        run->answers[i].d =
            pins_read(&driver->bench->pins, ROLE_D, element, &run->answers[i].unknown);
        if (i == run->index)
            run->marked = run->clock;
    }
    driver->answered = cue_next(script, driver->answered);
}

/* One clock of traffic. Returns whether anything was transferred. */
static bool exchange(struct driver *driver)
{
    struct bench *bench = driver->bench;
    const bool clears = driver->sends && awaits_clear(driver, driver->sent) && is_drained(driver);
    bool stall = false;

    for (int i = 0; i < bench_streams(bench); i++) {
        const struct weather weather = traffic_next(&driver->stream[i].traffic);

        present(driver, i, weather.gap);
        stall |= i == 0 && weather.stall && driver->sends;
    }

    const bool ready =
        !stall || !bench_has(bench, ROLE_OUT_READY) || !bench_has(bench, ROLE_OUT_VALID);

    bench_set(bench, ROLE_CLEAR, ALL_STREAMS, clears);
    bench_set(bench, ROLE_OUT_READY, ALL_STREAMS, ready);
    bench_begin_clock(bench);

    const bool moved = follow_transfers(driver), given = result_comes(driver, ready);

    if (given)
        take_result(driver);
    driver->cleared += clears;
    driver->rested = !given;
    bench_end_clock(bench);
    return moved || given;
}

/* Waits for a result that no block accounts for. */
static void await_extra(struct driver *driver)
{
    driver->sends = false;
    for (int i = 0;
         i < LONGEST_LATENCY && is_drained(driver) && bench_has(driver->bench, ROLE_OUT_VALID); i++)
        exchange(driver);
}

/* Fills the pipeline and resets it for one clock: none of those blocks may come out later. */
static void reset_in_flight(struct driver *driver)
{
    struct bench *bench = driver->bench;

    bench_show(bench, ALL_STREAMS, &driver->script, (struct cue){0});
    for (int clock = 0; clock < (bench->one_at_a_time ? 1 : RESET_CLOCKS); clock++) {
        bench_set(bench, ROLE_IN_VALID, ALL_STREAMS, true);
        bench_set(bench, ROLE_FIRST, ALL_STREAMS, clock % 3 == 0);
        bench_set(bench, ROLE_LAST, ALL_STREAMS, clock % 3 == 2);
        bench_pass_clocks(bench, 1);
    }
    bench_reset(bench, 1);
    await_extra(driver);
}

static void blame(const struct driver *driver, bool after_reset)
{
    const struct bench *bench = driver->bench;
    const size_t blocks = driver->sent.number, results = driver->received;
    struct run *run = bench->run;

    run->at_fault = true;
    if (results > driver->owed)
        fail(&run->fault,
             "extra result: in clock %" PRIu64 ", %s marks result %zu after %zu blocks%s",
             run->marked, bench_name(bench, ROLE_OUT_VALID), results, blocks,
             after_reset ? "; reset must drop the blocks in flight" : "");
    else if (driver->stream->valid || is_drained(driver))
        fail(&run->fault, "hang: %s stayed low for %d clocks, after %zu blocks and %zu results",
             bench_name(bench, ROLE_IN_READY), PATIENCE, blocks, results);
    else if (!results)
        fail(&run->fault,
             "hang: %s never rose, after %zu blocks and %d more clocks; check the clock and the "
             "polarity of reset (--ports rst= or rst_n=)",
             bench_name(bench, ROLE_OUT_VALID), blocks, PATIENCE);
    else
        fail(&run->fault, "lost results: %zu blocks went in, and only %zu results came out%s",
             blocks, results,
             bench_has(bench, ROLE_IN_READY) || bench->one_at_a_time
                 ? ""
                 : "; a design that cannot take a block on every clock needs --ports in_ready=, "
                   "or --one-at-a-time");
}

void drive_batch(struct bench *bench, const struct query *queries)
{
    struct run *run = bench->run;
    struct driver driver = {bench, script_make(bench->subject, queries, run->count),
                            .was_done = true};

    bench_reset(bench, RESET_CLOCKS);
    if (run->count > 1 && bench_has(bench, ROLE_OUT_VALID) &&
        (bench_has(bench, ROLE_RST) || bench_has(bench, ROLE_RST_N)))
        reset_in_flight(&driver);
    for (uint64_t i = 0; i < STREAMS; i++)
        driver.stream[i].traffic =
            (struct traffic){random_start(queries->in.c + i, FOR_TRAFFIC, run->count)};

    const bool survived_reset = driver.received;

    driver.sends = true;
    for (int idle = 0; idle < PATIENCE && !bench->ended && driver.received <= driver.owed &&
                       driver.received < driver.script.results;) {
        idle = exchange(&driver) ? 0 : idle + 1;
        if (idle == PATIENCE)
            run->marked = run->clock - PATIENCE;
    }
    if (driver.received == driver.script.results)
        await_extra(&driver);
    if (!bench->ended && (driver.received != driver.script.results || !is_drained(&driver)))
        blame(&driver, survived_reset);
    free(driver.script.transaction);
}
