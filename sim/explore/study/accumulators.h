/* The study of docs/tradeoffs.md: a sweep of some accumulator designs, and what follows from it. */
#ifndef STUDY_ACCUMULATORS_H
#define STUDY_ACCUMULATORS_H

#include "base/report.h"
#include "explore/sweep/sweep.h"

/* The sweep's points, in order. */
enum entrant {
    CDNA1,
    CDNA2,
    CDNA3,
    HOPPER,
    KULISCH,
    WINDOW,
    WIDE,
    PROMOTED,
    STOCHASTIC,
    CONTROLS, /* those before have equal blocks and results; the rest each settle one question */
    CDNA3_LONG = CONTROLS,
    HOPPER_LONG,
    TWIN,
    UNPRICED,
    HOPPER_NEAREST = UNPRICED,
    CDNA2_UNFLUSHED,
    WIDE_UNSTORED,
    NARROW,
    DESIGNS
};

/* The sweep's workloads, in order. */
enum data { DATA_NORMAL, DATA_POSITIVE, DATA_WIDE, DATA_LONG, DATA_SETS };

/* Fills in the points and workloads of a sweep that is all zeros. With `priced`, it opens the
 * tools too. */
bool accumulators_prepare(struct sweep *sweep, bool priced, struct message *error);

/* The tables and claims of the finished sweep, and a template that makes Markdown of them. */
json_t *accumulators_json(const struct sweep *sweep);
extern const char accumulators_text[];

#endif
