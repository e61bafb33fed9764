/* What surrounds a running design: its clock, its reset, and the operands on its pins. */
#ifndef DUT_BENCH_H
#define DUT_BENCH_H

#include "engines/dut/dut.h"
#include "engines/dut/pins.h"
#include "engines/dut/script.h"

enum { RESET_CLOCKS = 16, PERIOD_NS = 10, STREAMS = 3, ALL_STREAMS = -1 };

/* What a run reads and leaves. It lies in memory that isolate() shares. */
struct run {
    int latency;          /* DETECT_LATENCY is replaced by the one found; unused with out_valid */
    size_t index;         /* of the query whose clock is wanted */
    uint64_t first, last; /* the clocks to record */

    uint64_t clock;
    uint64_t marked; /* the clock of query `index`, or that of the fault */
    bool at_fault;
    struct message fault;

    size_t count;
    struct answer {
        uint64_t d, unknown;
    } answers[];
};

struct bench {
    struct pins pins;
    const struct subject *subject;
    bool one_at_a_time;
    struct run *run;
    bool ended; /* by the design */
};

static inline bool bench_has(const struct bench *bench, enum role role)
{
    return wiring_has(bench->pins.wiring, role);
}

static inline const char *bench_name(const struct bench *bench, enum role role)
{
    return bench->pins.wiring->signal[role].source;
}

/* With a ready for each valid, a, b and c are on streams of their own; the last takes the rest. */
int bench_streams(const struct bench *bench);

/* A role of one bit, in one stream or in all. One that is not wired is high, and x is low. */
void bench_set(const struct bench *bench, enum role role, int stream, bool level);
bool bench_is_high(const struct bench *bench, enum role role, int stream);

/* Puts a beat's operands on a stream, or zeros if `script` is NULL. */
void bench_show(const struct bench *bench, int stream, const struct script *script, struct cue cue);

/* Between these two the outputs have followed the inputs; then comes the rising edge. */
void bench_begin_clock(struct bench *bench);
void bench_end_clock(struct bench *bench);

void bench_pass_clocks(struct bench *bench, int count);
void bench_reset(struct bench *bench, int clocks);

#endif
