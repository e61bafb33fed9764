/* The blocks that a netlist is fed, and the results that the C model expects of it. */
#ifndef SYNTH_FEED_H
#define SYNTH_FEED_H

#include "explore/synth/synth.h"

struct feed {
    char *blocks;    /* the text of blocks.txt, for scripts/mfma_gates_tb.sv */
    char *results;   /* what it should write to results.txt */
    size_t measured; /* blocks whose switching counts */
};

/* Corner cases with gaps and stalls if the unit is retimed, and then the workload at full rate if
 * there is one. A netlist of more `cells` gets less of the workload, to bound the time. */
void feed_make(struct feed *feed, const struct mfmasim_unit *unit, const struct pricing *pricing,
               int cells);

void feed_free(struct feed *feed);

#endif
