/* A capture in memory: what the design's ports held on each clock. */
#ifndef CAPTURE_SAMPLES_H
#define CAPTURE_SAMPLES_H

#include "files/capture/columns.h"

enum { MOST_SAMPLES = 1 << 20 };

/* Samples during a reset are left out. */
struct sample {
    uint64_t line;
    uint64_t c, d;
    uint64_t expected; /* the unit's result for this sample's inputs, if `takes` */
    unsigned unknown;  /* a bit for each of a, b, c and d that has an x digit */
    bool opens_window; /* the sample before, if any, is not that of the clock before */
    bool takes, gives; /* a block goes in; a result comes out. True where no valid says no */
    bool stalled;      /* the output is not ready, and holds the design up */
};

struct samples {
    const char *name; /* of the file, for messages */
    bool has[SAMPLED_ROLES];
    struct sample *sample;
    uint64_t *factors; /* for each sample, a block of a and then one of b */
    size_t count, capacity, factor_capacity;
};

/* Free the samples afterwards, even on failure. */
bool samples_read(const char *path, const char *map, const struct mfmasim_unit *unit,
                  struct samples *samples, struct message *error);
void samples_free(struct samples *samples);

/* With both valids, results follow their blocks in order; otherwise, by the clock. */
static inline bool samples_have_handshake(const struct samples *samples)
{
    return samples->has[ROLE_IN_VALID] && samples->has[ROLE_OUT_VALID];
}

#endif
