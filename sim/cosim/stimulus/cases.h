/* Random cases, aimed at the places where datapaths go wrong. */
#ifndef STIMULUS_CASES_H
#define STIMULUS_CASES_H

#include "arith/block.h"
#include "cosim/stimulus/scenario.h"

/* The scene keeps a pointer to `unit`. */
void cases_init(struct scene *scene, const struct mfmasim_unit *unit, uint64_t seed);

/* Case `number` of the seed. It lies in the scene, filled with +0 to the end of its last block. */
struct dot case_generate(struct scene *scene, uint64_t number);

/* The same with its patterns in `a` and `b`, which have room for LONGEST_CASE each. */
struct dot case_generate_in(struct scene *scene, uint64_t number, uint64_t *a, uint64_t *b);

#endif
