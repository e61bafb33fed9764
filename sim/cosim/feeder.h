/* The source and sink of a batch. It interleaves rows so that the pipeline stays full while each
 * row waits for the result that is its next block's c. A unit with an inner accumulator keeps
 * that itself: its rows take turns on row_i, and only a last block brings a result. */
#ifndef COSIM_FEEDER_H
#define COSIM_FEEDER_H

#include "cosim/batch.h"
#include "timing/pipeline.h"

/* A block of a batch, by its place. */
struct ticket {
    size_t job;
    size_t
        done; /* products of the row before this block, in the order in which the unit adds them */
    uint64_t c;
};

/* No more rows are under way than the pipeline holds, one on offer, and those in rotation. */
enum { QUEUE_SIZE = 64 };
_Static_assert(QUEUE_SIZE > MAX_STAGES + MAX_ROWS, "a reset puts them all in one queue");

struct queue {
    struct ticket block[QUEUE_SIZE];
    unsigned head, tail;
};

struct feeder {
    struct batch *batch;
    size_t rows; /* the first so many of the batch */
    size_t started, finished;
    struct queue resumed; /* blocks whose c has come, or that a reset dropped */
    struct queue flying;  /* blocks in the pipeline, oldest first */

    /* With an inner accumulator: */
    int turns;     /* rows in rotation; 0 without one */
    int turn;      /* the row_i of the last offer */
    uint32_t busy; /* bit r: next[r] is the next block of an unfinished row */
    struct ticket next[MAX_ROWS];
    size_t reset_after; /* a reset restarts whole rows, so so many must finish before the next */
};

struct feeder feeder_of(struct batch *batch, size_t rows);

/* The next block in the rotation, for the row_i `turn`; false if no row has one left. */
bool feeder_rotate(struct feeder *feeder, struct ticket *block);

/* Notes that the unit took that block, and returns whether it was its row's last. */
bool feeder_advance(struct feeder *feeder);

/* Whether the block ends its row. */
static inline bool feeder_is_last(const struct feeder *feeder, struct ticket block)
{
    const struct mfmasim_unit *unit = &feeder->batch->unit;

    return block.done + (size_t)unit->block >=
           ordered_length(unit, feeder->batch->job[block.job].k);
}

static inline unsigned queue_length(const struct queue *queue)
{
    return queue->tail - queue->head;
}

static inline void queue_push(struct queue *queue, struct ticket block)
{
    queue->block[queue->tail++ % QUEUE_SIZE] = block;
}

static inline struct ticket queue_pop(struct queue *queue)
{
    return queue->block[queue->head++ % QUEUE_SIZE];
}

/* False if every unfinished row is waiting. */
static inline bool feeder_next(struct feeder *feeder, struct ticket *block)
{
    if (queue_length(&feeder->resumed))
        *block = queue_pop(&feeder->resumed);
    else if (feeder->started < feeder->rows)
        *block = (struct ticket){feeder->started, 0, feeder->batch->job[feeder->started].c};
    else
        return false;
    feeder->started += block->job == feeder->started;
    return true;
}

/* Takes the result of the oldest block in flight. */
static inline void feeder_retire(struct feeder *feeder, uint64_t result)
{
    struct ticket block = queue_pop(&feeder->flying);
    struct job *job = &feeder->batch->job[block.job];

    if (!feeder_is_last(feeder, block)) {
        block.done += (size_t)feeder->batch->unit.block;
        block.c = result;
        queue_push(&feeder->resumed, block);
    } else {
        job->result = result;
        feeder->finished++;
    }
}

/* Whatever the unit held is offered again. */
void feeder_reset(struct feeder *feeder);

#endif
