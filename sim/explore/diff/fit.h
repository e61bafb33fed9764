/* The search for a kernel with which a unit gives an observed result. */
#ifndef DIFF_FIT_H
#define DIFF_FIT_H

#include "explore/diff/arrangement.h"
#include "explore/diff/choices.h"

/* The kernel that gives the observed bits, or else one that comes clearly nearer than the given
 * one, or else the given one. */
struct fit {
    struct side side;
    struct arrangement arrangement; /* the caller frees its `source` */
    struct likeness likeness;       /* on the whole product */
    size_t tried;                   /* kernels */
};

struct fitting {
    const struct observed *observed;
    const struct product *product;
    const double *values; /* those of the given kernel */
    bool rounds;          /* converting the operands changes some */
    uint64_t seed;
};

/* `fit` starts as the given kernel, in place. */
void fit_find(struct fit *fit, const struct fitting *fitting);

#endif
