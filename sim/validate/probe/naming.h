/* A short name for a fitted unit. */
#ifndef PROBE_NAMING_H
#define PROBE_NAMING_H

#include "validate/probe/ledger.h"

/* Makes *unit the variation with the fewest keys that can be had by giving keys a preset's values
 * one at a time, without missing a row of the ledger that it gets right. The earliest preset wins a
 * tie, and `preferred`, which may be NULL, wins if its NaN fits. */
void name_simply(const struct ledger *ledger, const struct preset *preferred,
                 struct mfmasim_unit *unit);

#endif
