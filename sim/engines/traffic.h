/* What a source and a sink do on each clock: stretches of full rate, gaps, stalls, or both, with
 * a reset now and then. */
#ifndef ENGINES_TRAFFIC_H
#define ENGINES_TRAFFIC_H

#include "base/random.h"

struct weather {
    bool gap : 1, stall : 1, reset : 1; /* so that it is passed in a register */
};

struct traffic {
    struct random random;
    unsigned clock;
    unsigned gaps, stalls; /* chances in 16, for the current stretch */
};

static inline struct weather traffic_next(struct traffic *traffic)
{
    enum { STRETCH = 32, RESET_ONE_IN = 96 };
    static const unsigned char chances[48][2] = {{4, 0}, {0, 4}, {5, 5}, {12, 2}, {2, 12}};

    /* The first stretch is calm, so that a short waveform reads easily. */
    if (++traffic->clock % STRETCH == 0) {
        const unsigned char *next = chances[random_bits(&traffic->random) % 48];

        traffic->gaps = next[0];
        traffic->stalls = next[1];
    }
    if (!traffic->gaps && !traffic->stalls)
        return (struct weather){false, false, false};

    const uint64_t bits = random_bits(&traffic->random);

    return (struct weather){(bits & 15) < traffic->gaps, (bits >> 4 & 15) < traffic->stalls,
                            (bits >> 8) % RESET_ONE_IN == 0};
}

#endif
