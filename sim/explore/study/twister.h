/* MT19937, drawing doubles as MATLAB's `rand` does. */
#ifndef STUDY_TWISTER_H
#define STUDY_TWISTER_H

#include <stdint.h>

enum { TWISTER_WORDS = 624 };

struct twister {
    uint32_t state[TWISTER_WORDS];
    uint64_t used; /* words of `state`; beyond its size where draws were skipped */
};

void twister_seed(struct twister *twister, uint32_t seed);

/* From [0, 1), with 53 random bits. */
double twister_draw(struct twister *twister);

/* Costs nothing until the next draw, and then a fraction of what drawing would. */
void twister_skip(struct twister *twister, uint64_t draws);

#endif
