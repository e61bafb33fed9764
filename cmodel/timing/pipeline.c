#include "timing/pipeline.h"

int pipeline_rows(const struct mfmasim_unit *unit)
{
    const struct mfmasim_unit inner = unit_inner(unit);

    return unit_has_inner(unit) && unit->family != FAMILY_FIXED ? dot_latency(&inner) : 1;
}

void pipeline_init(struct mfmasim_pipeline *pipeline, const struct mfmasim_unit *unit)
{
    pipeline->unit = *unit;
    pipeline->latency = dot_latency(unit);
    pipeline->valid = 0;
    pipeline->moves = 0;
}

void pipeline_clock(struct mfmasim_pipeline *pipeline, const mfmasim_pins *pins,
                    const struct block *offer)
{
    if (!pins->rst_ni)
        pipeline->valid = 0;
    if (!pins->ready_o)
        return;

    pipeline->moves++;
    pipeline->valid =
        (pipeline->valid << 1 | pins->valid_i) & (uint32_t)low_bits(pipeline->latency);
    if (pins->valid_i)
        dot_block(&pipeline->unit, offer, &pipeline->ring[pipeline_place(pipeline, 0)]);
}
