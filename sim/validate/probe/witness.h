/* Reads the features off the ledger: for each key of a unit, the plainest rows that it gets right
 * and that other values of the key get wrong. */
#ifndef PROBE_WITNESS_H
#define PROBE_WITNESS_H

#include "validate/probe/ledger.h"
#include "validate/probe/probe.h"

/* Fills in the features of result->unit. */
void witness_features(const struct ledger *ledger, struct probe_result *result);

/* The plainest row that contradicts the unit; NULL if none does. */
const struct query *witness_against(const struct ledger *ledger, const struct mfmasim_unit *unit);

#endif
