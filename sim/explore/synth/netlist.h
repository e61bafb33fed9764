/* What is in a netlist. `module` is mfma_dot, flat, in Yosys's JSON. */
#ifndef SYNTH_NETLIST_H
#define SYNTH_NETLIST_H

#include <jansson.h>

#include "explore/synth/liberty.h"
#include "explore/synth/synth.h"

/* Adds up standard cells, and the arrival times of OpenSTA's `timing` report, which it changes. */
bool netlist_measure_asic(json_t *module, const struct liberty *liberty, char *timing,
                          struct synthesis *synthesis, struct message *error);

void netlist_measure_fpga(json_t *module, struct synthesis *synthesis);

#endif
