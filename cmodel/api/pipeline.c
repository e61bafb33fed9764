/* The public calls on pipelines. */
#include <mfmasim.h>

#include <stdlib.h>

#include "timing/pipeline.h"

mfmasim_status mfmasim_pipeline_create(const mfmasim_unit *unit, mfmasim_pipeline **pipeline)
{
    *pipeline = malloc(sizeof **pipeline);
    if (!*pipeline)
        return MFMASIM_NO_MEMORY;
    pipeline_init(*pipeline, unit);
    return MFMASIM_OK;
}

void mfmasim_pipeline_destroy(mfmasim_pipeline *pipeline)
{
    free(pipeline);
}

void mfmasim_pipeline_settle(const mfmasim_pipeline *pipeline, mfmasim_pins *pins)
{
    pipeline_settle(pipeline, pins);
}

void mfmasim_pipeline_step(mfmasim_pipeline *pipeline, mfmasim_pins *pins)
{
    mfmasim_pipeline_step_scaled(pipeline, pins, SCALE_ONE, SCALE_ONE);
}

void mfmasim_pipeline_step_scaled(mfmasim_pipeline *pipeline, mfmasim_pins *pins, uint8_t a_scale,
                                  uint8_t b_scale)
{
    const struct mfmasim_unit *unit = &pipeline->unit;
    uint64_t a[MAX_BLOCK], b[MAX_BLOCK];

    pipeline_settle(pipeline, pins);
    for (int i = 0; pins->valid_i && pins->ready_o && i < unit->block; i++) {
        a[i] = pins->a_i[i] & format_mask(&unit->a);
        b[i] = pins->b_i[i] & format_mask(&unit->b);
    }

    struct block block = {a, b, pins->c_i & format_mask(&unit->out)};

    if (unit_is_scaled(unit))
        block.scales = (struct scales){&a_scale, &b_scale, (size_t)unit->scale_block};
    if (unit_is_stochastic(unit))
        block.random = block_random(unit, random_key(unit, 0, 0), 0);
    pipeline_clock(pipeline, pins, &block);

    /* Each block is a row. They take the row numbers in turn, so that none is held back. */
    if (pipeline->has_inner && pins->valid_i && pins->ready_o)
        pipeline->row_i = (pipeline->row_i + 1) % pipeline->rows;
}
