/* The cost of one datapath that serves several units, with its formats chosen at run time. */
#ifndef SYNTH_SHARED_H
#define SYNTH_SHARED_H

#include "explore/synth/synth.h"

enum { MAX_MEMBERS = 32 }; /* as in mfma_pkg */

/* Units that differ only in a, b and block. */
struct sharing {
    int count;
    struct mfmasim_unit member[MAX_MEMBERS];
};

/* Whether a name is several units' names, with + between them. */
bool names_a_sharing(const char *name);
bool sharing_parse(const char *name, struct sharing *sharing, struct message *error);

/* Prices mfma_shared_dot, which has the same handshake as a separate unit. */
bool sharing_cost(const struct flow *flow, const struct sharing *sharing, struct cost *cost,
                  struct message *error);

#endif
