/* A step as a sum done by hand: its values in binary, one under the other. */
#ifndef EXPLAIN_GRID_H
#define EXPLAIN_GRID_H

#include <stdio.h>

#include "teach/explain/steps.h"

/* The signs that a grid has used, for a legend. */
enum grid_sign { SIGN_CUT = 1, SIGN_FOLDED_ZEROS = 2, SIGN_FOLDED_BITS = 4 };

unsigned grid_write(FILE *out, const struct explain_step *step);

#endif
