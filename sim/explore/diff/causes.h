/* The search for causes: switch each suspect off, and keep those that bring the units closer. */
#ifndef DIFF_CAUSES_H
#define DIFF_CAUSES_H

#include "explore/diff/measure.h"
#include "explore/diff/switch.h"

struct finding {
    enum cause cause;
    enum cause partner; /* a cause that has to go at the same time, or CAUSES */
    uint64_t count[2];
    struct switched switched;
    int step;                          /* the switches of earlier steps are off in both of these: */
    struct disagreement before, after; /* on the sample */
    double share;                      /* of the whole gap, that this step closed */
};

struct findings {
    struct finding item[CAUSES]; /* the largest share first */
    int count;
    struct disagreement left; /* with all of them off */
};

void causes_find(struct findings *findings, const struct side sides[2],
                 const struct product *sample);

#endif
