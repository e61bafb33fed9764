/* One dot product in the cycle model, and what the register that holds it reads. */
#ifndef PLAYGROUND_PIPELINE_H
#define PLAYGROUND_PIPELINE_H

#include <stdio.h>

#include "arith/block.h"

/* The pipeline after `clock` rising edges, or after the one that yields the result. */
void web_pipeline(FILE *out, const struct mfmasim_unit *unit, const struct dot *dot, long clock);

#endif
