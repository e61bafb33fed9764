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

static size_t whole_blocks(const struct batch *batch, size_t k)
{
    const size_t block = (size_t)batch->unit.block;

    return k <= block ? block : (k + block - 1) / block * block;
}

static void add_job(struct batch *batch, size_t k, uint64_t c)
{
    batch->job[batch->count++] = (struct job){.start = batch->used, .k = k, .c = c};
    batch->used += whole_blocks(batch, k);
}

void batch_add_row(struct batch *batch, const struct row *row)
{
    const size_t filled = whole_blocks(batch, row->k);

    make_room(batch, filled);
    memcpy(batch->a + batch->used, row->a, row->k * sizeof *row->a);
    memcpy(batch->b + batch->used, row->b, row->k * sizeof *row->b);
    for (size_t i = row->k; i < filled; i++)
        batch->a[batch->used + i] = batch->b[batch->used + i] = 0;
    add_job(batch, row->k, row->c);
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
    const struct job *job = &batch->job[index];

    return (struct row){.unit = &batch->unit,
                        .a = batch->a + job->start,
                        .b = batch->b + job->start,
                        .k = job->k,
                        .c = job->c,
                        .d = {.bits = job->result}};
}

void batch_compute(struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        struct job *job = &batch->job[i];

        job->result =
            dot_row(&batch->unit, batch->a + job->start, batch->b + job->start, job->k, job->c);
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
