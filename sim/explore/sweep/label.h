/* Short names for a sweep's points, made of what differs between them. */
#ifndef SWEEP_LABEL_H
#define SWEEP_LABEL_H

#include "explore/sweep/space.h"

/* Such as "align_bits=20,round=rz" or "cdna3.f16,block=4". The value of `omitted`, which may be
 * NULL, is left out. */
struct phrase label_of(const struct space *space, size_t point, const struct axis *omitted);

/* The same with the varied keys' values alone, in the order of the axes: "20 rz". */
struct phrase label_brief(const struct space *space, size_t point);

#endif
