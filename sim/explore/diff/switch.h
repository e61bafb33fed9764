/* The variations that take one cause away. */
#ifndef DIFF_SWITCH_H
#define DIFF_SWITCH_H

#include "explore/diff/evidence.h"

/* What was changed on each side, in words; empty if nothing was. */
struct switched {
    char text[2][160];
};

void switch_off(enum cause cause, struct side sides[2], const struct evidence_counts evidence[2],
                const struct product *sample, struct switched *switched);

/* The largest power of two that can scale every sum without overflow in `out`. */
int sum_headroom(const struct product *product, const struct format *out);

#endif
