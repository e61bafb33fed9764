/* Random block scales. */
#ifndef STIMULUS_SCALING_H
#define STIMULUS_SCALING_H

#include "cosim/stimulus/scenario.h"

/* Sets the scene's two scales, and its lift to match. A `later` pair of a row mostly stays near
 * the one before, so that its products meet the sum so far. */
void scaling_draw(struct scene *scene, bool later);

/* Back to scales of 1. */
void scaling_clear(struct scene *scene);

#endif
