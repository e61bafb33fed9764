/* Random legal variations, over the whole of the limits. */
#ifndef STIMULUS_VARIATION_H
#define STIMULUS_VARIATION_H

#include "tables/unit.h"

void variation_generate(uint64_t seed, uint64_t number, struct mfmasim_unit *unit);

#endif
