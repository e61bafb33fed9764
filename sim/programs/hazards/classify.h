/* What a line of assembly means to the rules. */
#ifndef HAZARDS_CLASSIFY_H
#define HAZARDS_CLASSIFY_H

#include "isa/hazard.h"

struct meaning {
    struct footprint footprint;
    bool branches;       /* to its operand */
    bool stops;          /* the next line does not follow it */
    const char *unknown; /* what could not be worked out, or NULL */
};

/* Fails only for a matrix instruction that the architecture lacks. A line that is not understood
 * counts as one wait state and touches no register. */
bool classify_line(const struct mfmasim_isa *isa, const char *text, struct meaning *meaning,
                   struct message *error);

#endif
