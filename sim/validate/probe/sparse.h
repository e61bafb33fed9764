/* Random rows of a few terms, at the distances where a unit starts to lose bits. Each depends on
 * few keys, so a candidate that is partly right is seen to be. */
#ifndef PROBE_SPARSE_H
#define PROBE_SPARSE_H

#include "validate/probe/draft.h"

/* Makes the draft a row of 1 to `longest` products, aimed at its unit. Numbers are shared with
 * draft_case(), which stands in for integer units. */
void sparse_draw(struct draft *draft, uint64_t number, int longest);

#endif
