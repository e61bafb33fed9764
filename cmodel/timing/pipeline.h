/* The cycle model of a dot unit. A block's whole record is computed as it enters and then rides
 * through the stages, each of which answers for its own checkpoint. */
#ifndef TIMING_PIPELINE_H
#define TIMING_PIPELINE_H

#include <mfmasim.h>

#include "arith/dot.h"

struct mfmasim_pipeline {
    struct mfmasim_unit unit;
    int latency;
    uint32_t valid; /* bit s: stage s holds a block */
    unsigned moves; /* enabled clocks so far; the records stay put while the stages rotate */
    struct record ring[MAX_STAGES];
};

/* How many rows take turns in the inner accumulator's loop: the clocks that it takes. */
int pipeline_rows(const struct mfmasim_unit *unit);

void pipeline_init(struct mfmasim_pipeline *pipeline, const struct mfmasim_unit *unit);

/* The place in the ring of the block in `stage`. Callers may keep rings of their own beside it. */
static inline unsigned pipeline_place(const struct mfmasim_pipeline *pipeline, int stage)
{
    return (pipeline->moves - (unsigned)stage) % MAX_STAGES;
}

static inline void pipeline_settle(const struct mfmasim_pipeline *pipeline, mfmasim_pins *pins)
{
    const int last = pipeline->latency - 1;

    pins->valid_o = (pipeline->valid >> last) & 1;
    pins->ready_o = pins->rst_ni && (!pins->valid_o || pins->ready_i);
    pins->d_o = pins->valid_o ? pipeline->ring[pipeline_place(pipeline, last)].result : 0;
}

/* The rising edge, for settled pins. `offer` stands in for their operands. */
void pipeline_clock(struct mfmasim_pipeline *pipeline, const mfmasim_pins *pins,
                    const struct block *offer);

#endif
