/* The source and sink of a batch. It interleaves rows so that the pipeline stays full while each
 * row waits for the result that is its next block's c. */
#ifndef COSIM_FEEDER_H
#define COSIM_FEEDER_H

#include "arith/trace.h"
#include "cosim/batch.h"

/* A block of a batch, by its place. */
struct ticket {
    size_t job;
    size_t done; /* products of the row before this block */
    uint64_t c;
};

/* No more rows are under way than the pipeline holds, and one on offer. */
enum { QUEUE_SIZE = 2 * MAX_STAGES };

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
};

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

    block.done += (size_t)feeder->batch->unit.block;
    block.c = result;
    if (block.done < job->k) {
        queue_push(&feeder->resumed, block);
    } else {
        job->result = result;
        feeder->finished++;
    }
}

static inline void feeder_reset(struct feeder *feeder)
{
    while (queue_length(&feeder->flying))
        queue_push(&feeder->resumed, queue_pop(&feeder->flying));
}

#endif
