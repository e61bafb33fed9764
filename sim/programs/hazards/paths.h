/* The hazards along every path through a file. */
#ifndef HAZARDS_PATHS_H
#define HAZARDS_PATHS_H

#include "programs/hazards/flow.h"

/* From the producer's issue to the consumer's, if that many wait states lie between. */
static inline int clocks_of_wait(int waits)
{
    return PASS_CLOCKS * (waits + 1);
}

/* Too close by the guide and by LLVM alike, and by the clock too. */
static inline bool is_violation(struct hazard hazard)
{
    return hazard.found < hazard.least && hazard.busy_clocks < clocks_of_wait(hazard.least);
}

/* Gives each node its worst hazard: a violation if it has one, and the one furthest from being
 * cleared. Fails if branches fan out so fast that the search would not be linear in the file. */
bool paths_check(struct flow *flow, struct message *error);

#endif
