/* Random inputs that crowd into the corners of a unit's arithmetic. */
#ifndef ORACLE_INPUTS_H
#define ORACLE_INPUTS_H

#include <stddef.h>

#include "design.h"

enum { MAX_CHAINED_BLOCKS = 3, MAX_BLOCKS_IN_RUNS = 7, MAX_K = MAX_BLOCKS_IN_RUNS * MAX_BLOCK };

struct inputs {
    size_t k;
    uint64_t a[MAX_K], b[MAX_K], c;
    uint8_t a_scales[MAX_K], b_scales[MAX_K]; /* only if the unit has a scale_block */
};

static inline size_t inputs_scale_count(const struct inputs *inputs, const struct design *design)
{
    return design->scale_block == UNSET ? 0 : (inputs->k - 1) / (size_t)design->scale_block + 1;
}

void inputs_draw(struct inputs *inputs, const struct design *design, struct rng *rng);

/* Any pattern of the format, often one at the edge of a class of values. */
uint64_t inputs_edge_pattern(const struct format *format, struct rng *rng);

#endif
