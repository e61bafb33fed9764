/* Functional coverage: the situations that a run should have met. */
#ifndef STIMULUS_BINS_H
#define STIMULUS_BINS_H

#include "timing/pipeline.h"

/* Bin n below EVENT_KINDS is the event 1 << n. */
enum bin {
    BIN_OPPOSITE_INFINITIES = EVENT_KINDS,
    BIN_CANCELLATION,       /* the sum is 4 or more binades below its largest term */
    BIN_TOTAL_CANCELLATION, /* terms of both signs give zero */
    BIN_MAXIMUM_CARRY,      /* the sum reaches the highest bit that its exponent allows */
    BIN_DISTANT_TERM,       /* a term lies wholly below the result's guard and round bits */
    BIN_PLUS_ZERO,
    BIN_MINUS_ZERO,
    BIN_HUGE_CANCELLATION, /* scaled products above the range of `out` leave a finite result */
    BIN_EMPTY_GROUP,       /* a group takes no part in a merge that has others */
    BIN_GROUP_CUT,         /* a group's sum loses set bits in the merge */
    ARITHMETIC_BINS,

    BIN_BACK_TO_BACK = ARITHMETIC_BINS,
    BIN_GAP,
    BIN_STALL,
    BIN_RESET_IN_FLIGHT,
    BIN_CHAINED,
    BIN_SMALLEST_SCALE,
    BIN_LARGEST_SCALE,
    BIN_NAN_SCALE,
    BINS
};

extern const char *const bin_names[BINS];

struct coverage {
    uint64_t hits[BINS];
};

/* The bins that one block falls in, a bit for each. */
uint64_t bins_of(const struct mfmasim_unit *unit, const struct record *record);

/* Those of the block in stage 0, with its promotion. */
uint64_t bins_of_entry(const struct mfmasim_pipeline *pipeline);

/* Those of a block's scales. */
uint64_t bins_of_scales(struct scales scales);

/* The bins that some input can fill, reasoned from the unit's parameters. Exact for presets; an
 * odd variation may be credited with a bin that it cannot reach. */
uint64_t bins_reachable(const struct mfmasim_unit *unit);

static inline uint64_t bin_if(bool happened, enum bin bin)
{
    return (uint64_t)happened << bin;
}

enum { BIN_BYTES = (BINS + 7) / 8 };

/* Counts sets of bins a byte at a time, which is quicker than visiting each bit. */
struct bin_counter {
    uint32_t byte[BIN_BYTES][256];
};

static inline void bin_counter_add(struct bin_counter *counter, uint64_t bins)
{
    for (int i = 0; i < BIN_BYTES; i++)
        counter->byte[i][bins >> 8 * i & 0xff]++;
}

struct coverage bin_counter_total(const struct bin_counter *counter);

#endif
