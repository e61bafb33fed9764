#include "cosim/batch.h"

#include <stdlib.h>
#include <string.h>

#include "arith/dot.h"
#include "base/memory.h"
#include "cosim/stimulus/cases.h"
#include "gemm/gemm.h"

void batch_start(struct batch *batch, const struct mfmasim_unit *unit, uint64_t seed,
                 uint64_t first)
{
    batch->unit = *unit;
    batch->seed = seed;
    batch->first = first;
    batch->count = batch->used = batch->scales_used = 0;
}

static void add_scales(struct batch *batch, const uint8_t *side, size_t k)
{
    const size_t count = scales_count((struct scales){.span = (size_t)batch->unit.scale_block}, k);

    batch->scales = reserve(batch->scales, &batch->scales_capacity, batch->scales_used + count, 1);
    for (size_t i = 0; i < count; i++)
        batch->scales[batch->scales_used++] = scale_at(side, i);
}

void batch_add(struct batch *batch, struct dot dot)
{
    batch->a = reserve(batch->a, &batch->a_capacity, batch->used + dot.k, sizeof *dot.a);
    batch->b = reserve(batch->b, &batch->b_capacity, batch->used + dot.k, sizeof *dot.b);
    memcpy(batch->a + batch->used, dot.a, dot.k * sizeof *dot.a);
    memcpy(batch->b + batch->used, dot.b, dot.k * sizeof *dot.b);
    batch->job[batch->count++] = (struct job){
        batch->used, dot.k, dot.c, batch->scales_used, dot.row, dot.col, dot.first_block};
    batch->used += dot.k;
    if (unit_is_scaled(&batch->unit)) {
        add_scales(batch, dot.scales.a, dot.k);
        add_scales(batch, dot.scales.b, dot.k);
    }
}

void batch_add_cases(struct batch *batch, size_t count)
{
    struct scene scene;

    cases_init(&scene, &batch->unit, batch->seed);
    for (size_t i = 0; i < count; i++) {
        struct dot dot = case_generate(&scene, batch->first + batch->count);

        dot.row = (uint32_t)(batch->first + batch->count);
        batch_add(batch, dot);
    }
}

void batch_compute(struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        const struct dot dot = batch_dot(batch, i);

        batch->job[i].result = dot_row(&batch->unit, &dot);
    }
}

static array row_array(const struct format *format, const uint64_t *patterns, size_t count)
{
    const array row = {allocate(count, sizeof *patterns), 1, 1};

    for (size_t i = 0; i < count; i++)
        array_set(row, format, 0, i, patterns[i]);
    return row;
}

void batch_compute_by_gemm(struct batch *batch)
{
    const struct mfmasim_unit *unit = &batch->unit;

    for (size_t i = 0; i < batch->count; i++) {
        struct job *job = &batch->job[i];
        const struct scales scales = batch_dot(batch, i).scales;
        const array c = row_array(&unit->out, &job->c, 1);
        const struct gemm gemm = {unit,
                                  1,
                                  1,
                                  job->k,
                                  row_array(&unit->a, batch->a + job->start, job->k),
                                  row_array(&unit->b, batch->b + job->start, job->k),
                                  c,
                                  c,
                                  .threads = 1,
                                  .scales = {{(void *)scales.a, 0, 1}, {(void *)scales.b, 0, 1}},
                                  .vector_bits = (batch->seed + i) % 2 ? 256 : 512};

        if (!gemm_run(&gemm, NULL))
            out_of_memory();
        job->result = array_get(c, &unit->out, 0, 0);
        free(gemm.a.data);
        free(gemm.b.data);
        free(c.data);
    }
}

void batch_free(struct batch *batch)
{
    free(batch->a);
    free(batch->b);
    free(batch->scales);
    batch->a = batch->b = NULL;
    batch->scales = NULL;
    batch->a_capacity = batch->b_capacity = batch->scales_capacity = 0;
}
