/* What is in a netlist. `module` is the top, flat, in Yosys's JSON. */
#ifndef SYNTH_NETLIST_H
#define SYNTH_NETLIST_H

#include <jansson.h>

#include "explore/synth/liberty.h"
#include "explore/synth/synth.h"

/* Gives each standard cell its "stage", as stages_assign does. Returns 0 on failure. */
int netlist_place_cells(json_t *module, const struct liberty *liberty, struct message *error);

/* Adds up standard cells, and the arrival times of OpenSTA's `timing` report, which it changes. */
bool netlist_measure_asic(json_t *module, const struct liberty *liberty, char *timing,
                          struct synthesis *synthesis, struct message *error);

void netlist_measure_fpga(json_t *module, struct synthesis *synthesis);

#endif
