/* What the benchmarks share. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <string.h>
#include <time.h>

#include "cosim/batch.h"
#include "engines/device.h"

/* Processor time, so that a busy neighbour does not count against one side of a ratio. */
static inline double seconds_used(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The first block of each row, back to back, with nothing checked. */
static inline void clock_bare(struct device *device, const struct batch *batch)
{
    const size_t size = (size_t)batch->unit.block * sizeof *batch->a;

    *device->rst_ni = *device->valid_i = *device->ready_i = 1;
    for (size_t i = 0; i < batch->count; i++) {
        memcpy(device->a_i, batch->a + batch->job[i].start, size);
        memcpy(device->b_i, batch->b + batch->job[i].start, size);
        *device->c_i = batch->job[i].c;
        device->settle(device);
        device->edge(device, false);
    }
}

#endif
