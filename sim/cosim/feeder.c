#include "cosim/feeder.h"

struct feeder feeder_of(struct batch *batch, size_t rows)
{
    const int turns = unit_has_inner(&batch->unit) ? pipeline_rows(&batch->unit) : 0;

    return (struct feeder){.batch = batch, .rows = rows, .turns = turns, .turn = turns - 1};
}

/* Every other stretch of rows has the whole rotation. Those between have 1, 2, ... of its turns,
 * so that ready_o must hold them back. */
static int turns_in_use(const struct feeder *feeder)
{
    enum { STRETCH = 24 };
    const size_t stretch = feeder->started / STRETCH;

    return stretch % 2 ? 1 + (int)(stretch / 2 % (size_t)feeder->turns) : feeder->turns;
}

bool feeder_rotate(struct feeder *feeder, struct ticket *block)
{
    for (int step = 1; step <= feeder->turns; step++) {
        const int turn = (feeder->turn + step) % feeder->turns;

        if ((feeder->busy >> turn & 1) ||
            (turn < turns_in_use(feeder) && feeder_next(feeder, &feeder->next[turn]))) {
            feeder->busy |= UINT32_C(1) << turn;
            feeder->turn = turn;
            *block = feeder->next[turn];
            return true;
        }
    }
    return false;
}

bool feeder_advance(struct feeder *feeder)
{
    struct ticket *block = &feeder->next[feeder->turn];
    const bool last = feeder_is_last(feeder, *block);

    feeder->busy &= ~((uint32_t)last << feeder->turn);
    block->done += (size_t)feeder->batch->unit.block;
    block->c =
        ~feeder->batch->job[block->job].c & format_mask(&feeder->batch->unit.out); /* unread */
    return last;
}

static void resume(struct feeder *feeder, struct ticket block)
{
    if (feeder->turns)
        block = (struct ticket){block.job, 0, feeder->batch->job[block.job].c};
    queue_push(&feeder->resumed, block);
}

void feeder_reset(struct feeder *feeder)
{
    while (queue_length(&feeder->flying))
        resume(feeder, queue_pop(&feeder->flying));
    for (int turn = 0; turn < feeder->turns; turn++) {
        if (feeder->busy >> turn & 1)
            resume(feeder, feeder->next[turn]);
    }
    feeder->busy = 0;
    feeder->reset_after = feeder->turns ? feeder->started : 0;
}
