/* The test bench: clock, reset, a source with gaps and a sink with stalls. */
#ifndef DUT_DRIVE_H
#define DUT_DRIVE_H

#include "engines/dut/wiring.h"

/* What a run reads and leaves. It lies in memory that isolate() shares. */
struct run {
    int latency;          /* DETECT_LATENCY is replaced by the one found; unused with out_valid */
    size_t index;         /* of the result whose clock is wanted */
    uint64_t first, last; /* the clocks to record */

    uint64_t clock;
    uint64_t marked; /* the clock of result `index`, or that of the fault */
    bool at_fault;
    struct message fault;

    size_t count;
    uint64_t results[];
};

/* Resets the design, and then times a step through it or sends it the queries. */
void drive_find_latency(const struct wiring *wiring, struct run *run);
void drive_batch(const struct wiring *wiring, const struct query *queries, struct run *run);

#endif
