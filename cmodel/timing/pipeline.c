#include "timing/pipeline.h"

int pipeline_rows(const struct mfmasim_unit *unit)
{
    return unit_has_inner(unit) && unit->family != FAMILY_FIXED
               ? dot_latency(unit) - PROMOTION_STAGES
               : 1;
}

void pipeline_init(struct mfmasim_pipeline *pipeline, const struct mfmasim_unit *unit)
{
    pipeline->unit = *unit;
    pipeline->latency = dot_latency(unit);
    pipeline->valid = pipeline->open = 0;
    pipeline->head = pipeline->row_i = 0;
    pipeline->has_inner = unit_has_inner(unit);
    pipeline->last_i = true;
    pipeline->rows = pipeline_rows(unit);
}

static bool offer_ends_run(const struct mfmasim_pipeline *pipeline)
{
    const int row = pipeline->row_i;
    const int run = pipeline->open >> row & 1 ? pipeline->chain[row].run : 0;

    return pipeline->last_i || run + pipeline->unit.block == pipeline->unit.promote;
}

bool pipeline_holds_back(const struct mfmasim_pipeline *pipeline)
{
    for (int stage = 0; stage < max_int(pipeline->rows, PROMOTION_STAGES) - 1; stage++) {
        const struct row_tag *tag = &pipeline->tag[pipeline_place(pipeline, stage)];

        if ((pipeline->valid >> stage & 1) && tag->row == pipeline->row_i &&
            (stage < pipeline->rows - 1 ||
             (tag->ends_run && !tag->last && offer_ends_run(pipeline))))
            return true;
    }
    return false;
}

static void enter_row(struct mfmasim_pipeline *pipeline, const struct block *offer)
{
    const uint32_t row_bit = UINT32_C(1) << pipeline->row_i;
    struct chain *chain = &pipeline->chain[pipeline->row_i];
    struct row_tag *tag = &pipeline->tag[pipeline->head];

    if (!(pipeline->open & row_bit))
        chain_start(chain, &pipeline->unit, &(struct dot){.c = offer->c});
    chain_take(chain, *offer, pipeline->last_i);
    pipeline->open = pipeline->last_i ? pipeline->open & ~row_bit : pipeline->open | row_bit;
    pipeline->ring[pipeline->head] = chain->record;
    *tag = (struct row_tag){pipeline->row_i, pipeline->last_i, chain->promoted};
    if (chain->promoted)
        tag->promotion = chain->promotion;
}

/* Only a block that ends a run goes on into the promotion. */
static void leave_in_accumulator(struct mfmasim_pipeline *pipeline)
{
    const int stage = pipeline->latency - PROMOTION_STAGES;

    if ((pipeline->valid >> stage & 1) && !pipeline->tag[pipeline_place(pipeline, stage)].ends_run)
        pipeline->valid &= ~(UINT32_C(1) << stage);
}

void pipeline_clock(struct mfmasim_pipeline *pipeline, const mfmasim_pins *pins,
                    const struct block *offer)
{
    const bool enters = pins->valid_i && pins->ready_o;

    if (!pins->rst_ni)
        pipeline->valid = pipeline->open = 0;
    if (!pins->rst_ni || (pins->valid_o && !pins->ready_i))
        return;

    pipeline->head = pipeline->head + 1 == pipeline->latency ? 0 : pipeline->head + 1;
    pipeline->valid = (pipeline->valid << 1 | enters) & (uint32_t)low_bits(pipeline->latency);
    if (pipeline->has_inner) {
        leave_in_accumulator(pipeline);
        if (enters)
            enter_row(pipeline, offer);
    } else if (enters) {
        dot_block(&pipeline->unit, offer, &pipeline->ring[pipeline->head]);
    }
}

void pipeline_checkpoints(const struct mfmasim_pipeline *pipeline, int stage, uint64_t *slots)
{
    const unsigned place = pipeline_place(pipeline, stage);
    const struct row_tag *tag = &pipeline->tag[place];

    if (pipeline->has_inner)
        dot_promoted_checkpoints(&pipeline->chain[tag->row].inner, &pipeline->ring[place],
                                 &tag->promotion, slots);
    else
        dot_checkpoints(&pipeline->unit, &pipeline->ring[place], slots);
}
