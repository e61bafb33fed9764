/* A capture in memory: what the design's ports held on each clock. */
#ifndef CAPTURE_SAMPLES_H
#define CAPTURE_SAMPLES_H

#include "arith/dot.h"
#include "files/capture/probe_value.h"
#include "files/wiring.h"

enum { MOST_SAMPLES = 1 << 20 };

/* Samples during a reset are left out. */
struct sample {
    uint64_t position; /* its line, or its time in a waveform */
    uint64_t d;
    unsigned unknown;   /* a bit for each of a, b, c and d that has an x digit */
    bool opens_window;  /* the sample before, if any, is not that of the clock before */
    bool follows_reset; /* ... because that one was in a reset */
    bool takes, gives;  /* a result is asked for; one comes out. True where no valid says no */
    bool stalled;       /* the output is not ready, and holds the design up */
    bool quiet;         /* out_valid is low */

    /* If `takes`: the row that ends here, and what the unit makes of it. */
    bool is_whole; /* false if the row began before the window did */
    size_t first, k;
    uint64_t c, expected;
    unsigned events;
};

struct samples {
    const char *name; /* of the file, for messages */
    bool is_timed;    /* positions are times */
    struct wiring wiring;

    struct sample *sample;
    size_t count, capacity;
    uint64_t *factors[2]; /* a and b, of every block that was taken */
    size_t factor_count, factor_capacity[2];
    uint8_t *scales[2]; /* one for each of those blocks; NULL if the unit has none */
    size_t scale_capacity[2];

    /* While they are read. */
    struct reading {
        uint64_t factors[2][MAX_BLOCK], level[ROLES], position;
        unsigned unknown;
    } last;
    bool clock_was_low, follows, was_in_reset, row_is_open, row_is_whole;
    unsigned row_unknown;
    struct chain chain;
};

/* For the readers: connects the wiring to the file's columns, and takes a line of their cells.
 * With a clock among the columns, the line before each rising edge counts. */
bool samples_connect(struct samples *samples, struct terminals columns, struct message *error);
bool samples_add(struct samples *samples, char *const *cells, const enum radix *radixes,
                 uint64_t position, struct message *error);

/* The next line is not that of the next clock. */
static inline void samples_break(struct samples *samples)
{
    samples->follows = samples->was_in_reset = samples->clock_was_low = false;
}

void samples_free(struct samples *samples);

static inline struct dot sample_row(const struct samples *samples, const struct sample *sample)
{
    const struct scales scales = {samples->scales[0], samples->scales[1],
                                  samples->scales[0] ? (size_t)samples->wiring.shape.block : 0};

    return (struct dot){samples->factors[0] + sample->first, samples->factors[1] + sample->first,
                        sample->k, sample->c, .scales = scales_from(scales, sample->first)};
}

/* With both valids, results follow their blocks in order; otherwise, by the clock. */
static inline bool samples_have_handshake(const struct samples *samples)
{
    return wiring_has(&samples->wiring, ROLE_IN_VALID) &&
           wiring_has(&samples->wiring, ROLE_OUT_VALID);
}

#endif
