/* A standard-cell netlist in Icarus, on cell models that Yosys derives from the liberty file. */
#ifndef SYNTH_GATES_H
#define SYNTH_GATES_H

#include "explore/synth/feed.h"
#include "explore/synth/tools.h"

/* Adds the simulator's version and the feed. Fails if the simulator is missing. */
bool gates_digest(const struct feed *feed, struct digest *digest, struct message *error);

/* Fails unless every result is the expected one. Adds each stage's pJ, over all the measured
 * blocks, to `energy`. */
bool gates_run(const struct toolbox *toolbox, const struct circuit *circuit, const char *netlist,
               const struct feed *feed, const char *folder, double energy[MAX_STAGES + 1],
               struct message *error);

#endif
