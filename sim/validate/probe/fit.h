/* The search for a unit that agrees with the ledger. It asks the subject nothing. */
#ifndef PROBE_FIT_H
#define PROBE_FIT_H

#include "base/random.h"
#include "validate/probe/ledger.h"

struct fit {
    const struct ledger *ledger;
    struct random random;

    /* Candidates are scored on these rows alone: the first ones, and counterexamples. */
    struct query *rows;
    size_t count, capacity;

    /* Counted in terms added up, so that the outcome does not depend on the machine. */
    uint64_t work;
    uint64_t patience; /* the work without progress after which the search gives up */
};

/* Scores on the rows that the ledger has now, from `first` on. */
void fit_init(struct fit *fit, const struct ledger *ledger, size_t first, uint64_t seed,
              uint64_t patience);

/* Changes *unit until it agrees with every row of the ledger. False leaves the nearest miss. */
bool fit_unit(struct fit *fit, struct mfmasim_unit *unit);

void fit_free(struct fit *fit);

#endif
