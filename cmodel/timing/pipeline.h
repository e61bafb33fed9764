/* The cycle model of a dot unit. A block's whole record is computed as it enters and then rides
 * through the stages, each of which answers for its own checkpoint. */
#ifndef TIMING_PIPELINE_H
#define TIMING_PIPELINE_H

#include <mfmasim.h>

#include "arith/dot.h"

enum { MAX_ROWS = MAX_STAGES - PROMOTION_STAGES };

/* What rides beside a block's record in a unit with an inner accumulator. */
struct row_tag {
    int row;
    bool last, ends_run;
    struct promotion promotion; /* zeros unless it ends a run */
};

/* It must not be moved. */
struct mfmasim_pipeline {
    struct mfmasim_unit unit;
    int latency;
    uint32_t valid; /* bit s: stage s holds a block */
    int head;       /* the place of stage 0; the records stay put while the stages rotate */
    bool has_inner;

    /* The inputs of mfma_unit that mfmasim_pins lacks, but for random_i and the scales, which are
     * in the block. They start as true and 0, which makes each block a row of its own. */
    bool last_i;
    int row_i;

    struct record ring[MAX_STAGES];

    /* The rest is for an inner accumulator. */
    int rows;
    uint32_t open; /* bit r: row r has begun */
    struct row_tag tag[MAX_STAGES];
    struct chain chain[MAX_ROWS];
};

/* Whether the ports of mfma_dot are enough for the unit. */
static inline bool unit_fits_mfma_dot(const struct mfmasim_unit *unit)
{
    return !unit_has_inner(unit) && !unit_is_stochastic(unit) && !unit_is_scaled(unit);
}

/* How many rows take turns in the inner accumulator's loop: the clocks that it takes. */
int pipeline_rows(const struct mfmasim_unit *unit);

void pipeline_init(struct mfmasim_pipeline *pipeline, const struct mfmasim_unit *unit);

/* The place in the ring of the block in `stage`. Callers may keep rings of their own beside it. */
static inline unsigned pipeline_place(const struct mfmasim_pipeline *pipeline, int stage)
{
    return (unsigned)(pipeline->head - stage + (stage > pipeline->head ? pipeline->latency : 0));
}

/* What the block in `stage` will leave in the last stage. */
static inline uint64_t pipeline_result(const struct mfmasim_pipeline *pipeline, int stage)
{
    const unsigned place = pipeline_place(pipeline, stage);

    return pipeline->has_inner ? pipeline->tag[place].promotion.result
                               : pipeline->ring[place].result;
}

/* Whether a block of row_i would need an inner accumulator or a c that is not ready for it. */
bool pipeline_holds_back(const struct mfmasim_pipeline *pipeline);

static inline void pipeline_settle(const struct mfmasim_pipeline *pipeline, mfmasim_pins *pins)
{
    const int last = pipeline->latency - 1;

    pins->valid_o = (pipeline->valid >> last) & 1;
    if (pipeline->has_inner)
        pins->valid_o = pins->valid_o && pipeline->tag[pipeline_place(pipeline, last)].last;
    pins->ready_o = pins->rst_ni && (!pins->valid_o || pins->ready_i);
    if (pipeline->has_inner)
        pins->ready_o = pins->ready_o && !pipeline_holds_back(pipeline);
    pins->d_o = pins->valid_o ? pipeline_result(pipeline, last) : 0;
}

/* The rising edge, for settled pins. `offer` stands in for their operands. */
void pipeline_clock(struct mfmasim_pipeline *pipeline, const mfmasim_pins *pins,
                    const struct block *offer);

/* The checkpoints of the block in `stage`, for all stages, in the slots of dot_layout(). */
void pipeline_checkpoints(const struct mfmasim_pipeline *pipeline, int stage, uint64_t *slots);

#endif
