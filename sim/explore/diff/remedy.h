/* What a user can do to the operands and the kernels, with the units as they are. */
#ifndef DIFF_REMEDY_H
#define DIFF_REMEDY_H

#include "explore/diff/causes.h"

struct remedy {
    bool found;
    int shift[2];      /* scale A and B by 2^shift */
    bool by_value;     /* convert fp8 by value */
    bool round_first;  /* round to nearest before the unit truncates */
    bool to_nearest;   /* convert the operands to nearest, in place of --input-round */
    size_t promote[2]; /* on each side, every so many products; 0 leaves it as it is */

    /* From running it on the whole product. */
    struct disagreement after;
    struct accuracy accuracy[2];
    double worst[2]; /* the element that was the worst */
};

/* `error` is the sum of both sides' gap_to_exact on the whole product, and `before` is their
 * disagreement there. */
void remedy_find(struct remedy *remedy, const struct findings *findings, const struct side sides[2],
                 const struct product *whole, const struct product *sample, double error,
                 const struct disagreement *before);

#endif
