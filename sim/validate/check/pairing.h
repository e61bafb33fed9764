/* Which result of a capture belongs to which block. */
#ifndef CHECK_PAIRING_H
#define CHECK_PAIRING_H

#include "files/capture/samples.h"

struct pair {
    const struct sample *block, *result;
};

/* Clocks on which the design is stalled count for nothing. Start with all zeros. */
struct pairing {
    struct pair *pair; /* for the caller to free */
    size_t count, capacity;
    int shortest, longest; /* latency among the pairs */

    /* With a handshake: the block that waited longest in vain, and the result without a block that
     * came latest in its window. The edges of a window explain them up to the latency. */
    struct loose_end {
        const struct sample *sample;
        int clocks;
    } unanswered, unasked;
};

static inline size_t window_end(const struct samples *samples, size_t start)
{
    do
        start++;
    while (start < samples->count && !samples->sample[start].opens_window);
    return start;
}

/* Results in the first `latency` clocks of a window belong to blocks from before it, unless a reset
 * lies between. */
void pairing_make(const struct samples *samples, int latency, struct pairing *pairing);

/* Finds the one latency at which the results follow the unit's. */
bool pairing_detect(const struct samples *samples, struct pairing *pairing, struct message *error);

#endif
