/* Random cases, aimed at the places where datapaths go wrong. */
#ifndef STIMULUS_CASES_H
#define STIMULUS_CASES_H

#include "cosim/stimulus/scenario.h"

enum { CASE_BLOCKS = 4 }; /* the longest case */

/* The scene keeps a pointer to `unit`. */
void cases_init(struct scene *scene, const struct mfmasim_unit *unit, uint64_t seed);

/* Writes case `number` of the seed and returns its length k. `a` and `b` need room for CASE_BLOCKS
 * blocks, and come back filled with +0 to the end of the last block in use. */
size_t case_generate(struct scene *scene, uint64_t number, uint64_t *a, uint64_t *b, uint64_t *c);

#endif
