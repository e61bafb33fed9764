/* A candidate's keys as dials: each has a range of positions, and neighbouring positions of a
 * number behave most alike. `none` stands at the end of the range that it resembles. A dial is
 * an index of keys[]. */
#ifndef PROBE_DIAL_H
#define PROBE_DIAL_H

#include "tables/unit.h"

struct range {
    int low, high;
};

#define DIAL(field) dial_at(KEY_FIELD(field))
int dial_at(size_t offset);

/* A single position if the unit has no use for the dial, or no choice. */
struct range dial_range(const struct mfmasim_unit *unit, int dial);

/* True if the positions have no order, as rounding modes have none. */
bool dial_is_choice(int dial);

int dial_get(const struct mfmasim_unit *unit, int dial);

/* False, with the unit unchanged, if that would make it illegal. The name is not kept up. */
bool dial_set(struct mfmasim_unit *unit, int dial, int position);

/* The same, but `groups` gives way to a block, and the block to a family. */
bool dial_force(struct mfmasim_unit *unit, int dial, int position);

/* Gives `unit` the key's very value in `from`; false as for dial_set(). */
bool dial_copy(struct mfmasim_unit *unit, int dial, const struct mfmasim_unit *from);

#endif
