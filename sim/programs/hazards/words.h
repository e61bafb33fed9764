/* A missing wait state in words, for `hazards` and `run` alike. */
#ifndef HAZARDS_WORDS_H
#define HAZARDS_WORDS_H

#include "isa/hazard.h"
#include "isa/tokens.h"

extern const char *const hazard_kind_names[HAZARD_KINDS];

static inline int hazard_missing(struct hazard hazard)
{
    return hazard.needed - hazard.found;
}

/* Not for HAZARD_ISSUE. */
struct phrase hazard_register(struct hazard hazard);

/* "reads a0 too soon after line 3 writes it: 2 wait states missing of 7", for "line 3". */
struct message hazard_cause(struct hazard hazard, const char *producer);

/* The s_nops that mend it, with `joint` between them. */
struct phrase hazard_mend(struct hazard hazard, const char *joint);

#endif
