/* What a line of assembly means to the rules. */
#ifndef HAZARDS_CLASSIFY_H
#define HAZARDS_CLASSIFY_H

#include "isa/hazard.h"

/* How far a line that is not understood keeps matrix instructions from being checked. */
enum doubt {
    DOUBT_NONE,
    DOUBT_BEYOND,    /* we cannot follow a matrix instruction's wait past it */
    DOUBT_REGISTERS, /* it may share any register */
    DOUBT_ALL,       /* it may be a matrix instruction itself */
};

struct meaning {
    struct footprint footprint;
    bool stops;          /* the next line does not follow it */
    const char *unknown; /* what could not be worked out, or NULL */
    enum doubt doubt;
};

/* Fails only for an illegal matrix instruction. A line that is not understood counts as one wait
 * state and touches no register. */
bool classify_line(const struct mfmasim_isa *isa, const char *text, struct meaning *meaning,
                   struct message *error);

#endif
