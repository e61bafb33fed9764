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
    batch->count = batch->used = 0;
}

static void make_room(struct batch *batch, size_t patterns)
{
    batch->a = reserve(batch->a, &batch->a_capacity, batch->used + patterns, sizeof *batch->a);
    batch->b = reserve(batch->b, &batch->b_capacity, batch->used + patterns, sizeof *batch->b);
}

static void add_job(struct batch *batch, size_t k, uint64_t c)
{
    batch->job[batch->count++] = (struct job){.start = batch->used, .k = k, .c = c};
    batch->used += k;
}

void batch_add_row(struct batch *batch, const struct row *row)
{
    const struct dot *dot = &row->in;

    make_room(batch, dot->k);
    memcpy(batch->a + batch->used, dot->a, dot->k * sizeof *dot->a);
    memcpy(batch->b + batch->used, dot->b, dot->k * sizeof *dot->b);
    add_job(batch, dot->k, dot->c);
}

void batch_add_cases(struct batch *batch, size_t count)
{
    struct scene scene;

    cases_init(&scene, &batch->unit, batch->seed);
    make_room(batch, count * CASE_BLOCKS * (size_t)batch->unit.block);
    for (size_t i = 0; i < count; i++) {
        uint64_t c;
        const size_t k = case_generate(&scene, batch->first + batch->count, batch->a + batch->used,
                                       batch->b + batch->used, &c);

        add_job(batch, k, c);
    }
}

struct row batch_row(const struct batch *batch, size_t index)
{
    return (struct row){&batch->unit, batch_dot(batch, index), .d.bits = batch->job[index].result};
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
    batch->a = batch->b = NULL;
    batch->a_capacity = batch->b_capacity = 0;
}
