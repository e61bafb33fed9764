/* The search for a kernel with which a unit gives an observed result.
 *
 * What is tried, by its cause in the JSON:
 *
 * - `input-rounding`: `--input-round` with `rne`, `rz` and `rna`
 * - `promotion`: `--promote` with each power of two from 16 to 1024
 * - `split-k`: `--split-k` with 2 to 8, 16 and 32
 * - `late-c`: `--c-last`
 * - `cast`: `--cast` to bf16, f16 or an fp8 format that holds every observed value, by `rne`,
 *   `rz` or `rna`
 * - `permuted-rows`, `permuted-columns`, `transposed`: D has the right numbers in other places,
 *   as when a kernel mistakes its register layout. The command gives D in its proper order
 *
 * Each kernel runs first on 64 elements, and is a match only if it then gives every element of
 * D. */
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
