/* The hazards along every path through a file. */
#ifndef HAZARDS_PATHS_H
#define HAZARDS_PATHS_H

#include "programs/hazards/flow.h"

/* Too close by the guide and by LLVM alike. */
static inline bool is_violation(struct hazard hazard)
{
    return hazard.found < hazard.least;
}

/* Gives each node its worst hazard, whose `producer` is the index of a node: a violation if it has
 * one, and the one furthest from being cleared. `worst` starts from all zeros. Fails if branches
 * fan out so fast that the search would not be linear in the file. */
bool paths_check(const struct flow *flow, struct hazard *worst, struct message *error);

#endif
