/* From the switching of a netlist's nets to energy. `module` is flat, in Yosys's JSON. */
#ifndef SYNTH_ENERGY_H
#define SYNTH_ENERGY_H

#include "explore/synth/liberty.h"
#include "explore/synth/synth.h"

/* The Verilog statements that write every net as one digit, for the caller to free. */
char *energy_probes(json_t *module);

/* Adds the pJ of each stage to `energy`, given a file with lines of those digits. */
bool energy_add_up(json_t *module, const struct liberty *liberty, const char *path,
                   double energy[MAX_STAGES + 1], struct message *error);

#endif
