/* Random cases of many units through a checker, shared among the ranks of a cluster. */
#ifndef COSIM_CAMPAIGN_H
#define COSIM_CAMPAIGN_H

#include "base/cluster.h"
#include "cosim/checker.h"

/* Of a batch, as a rank tells it to the others; or the sum of a unit's batches. */
struct outcome {
    uint64_t cases, failed, blocks, clocks;
    struct coverage coverage;
};

struct campaign_unit {
    struct mfmasim_unit unit;
    struct outcome total;
};

struct campaign {
    struct cluster cluster;
    struct checker checker;
    uint64_t first, count; /* of each unit's cases */
    struct campaign_unit *unit;
    size_t units;

    /* On rank 0, hears of each unit as its last case is done. */
    void (*on_unit)(void *context, const struct campaign_unit *unit);
    void *context;
};

/* Every rank calls it. Rank 0's checker gets the counts and failures of all. */
bool campaign_run(struct campaign *campaign, struct message *error);

#endif
