/* The feature tests: rows of a few powers of two, each aimed at one trait of a unit. */
#ifndef PROBE_DIRECTED_H
#define PROBE_DIRECTED_H

#include "validate/probe/draft.h"
#include "validate/probe/ledger.h"

/* Uses only the formats of the draft's unit, which are floating-point. */
void directed_add(struct draft *draft, struct ledger *ledger);

#endif
