/* Rows of one unit that run together, from a reset to an empty pipeline. What happens in a batch
 * depends on nothing outside it, so batches run on any thread, and again for a waveform. */
#ifndef COSIM_BATCH_H
#define COSIM_BATCH_H

#include "files/row.h"

enum { BATCH_ROWS = 2048 };

struct job {
    size_t start, k; /* its patterns in the batch's `a` and `b` */
    uint64_t c;
    size_t scales; /* where those of a, and then those of b, are in the batch's `scales` */
    uint32_t row, col, first_block; /* its place, which decides its random bits */

    uint64_t result;
    bool diverged; /* C and RTL differed, or the result never came */
};

struct batch {
    struct mfmasim_unit unit;
    uint64_t seed, first; /* with the number of its first row, the seed decides the traffic */
    size_t count;
    struct job job[BATCH_ROWS];

    uint64_t *a, *b;
    size_t used, a_capacity, b_capacity;
    uint8_t *scales;
    size_t scales_used, scales_capacity;
};

/* Empties a batch that is zeroed or has been used before. */
void batch_start(struct batch *batch, const struct mfmasim_unit *unit, uint64_t seed,
                 uint64_t first);

/* The batch must have room: count < BATCH_ROWS. */
void batch_add(struct batch *batch, struct dot dot);

/* Adds the next `count` random cases of its seed, each in a place of its own. */
void batch_add_cases(struct batch *batch, size_t count);

static inline struct dot batch_dot(const struct batch *batch, size_t index)
{
    const struct job *job = &batch->job[index];
    struct dot dot = {
        batch->a + job->start, batch->b + job->start, job->k, job->c, job->row, job->col,
        job->first_block};

    if (unit_is_scaled(&batch->unit)) {
        dot.scales.span = (size_t)batch->unit.scale_block;
        dot.scales.a = batch->scales + job->scales;
        dot.scales.b = dot.scales.a + scales_count(dot.scales, dot.k);
    }
    return dot;
}

/* Sets the results from the C model alone. */
void batch_compute(struct batch *batch);

/* The same through the GEMM kernels, with each row as a product of its own: a kernel takes or
 * refuses a whole tile, so neighbours would send more rows to the scalar model. */
void batch_compute_by_gemm(struct batch *batch);

void batch_free(struct batch *batch);

#endif
