/* One run of the tools on one unit. Their scripts are in scripts/, and name only files in the work
 * folder, so that no path of the user's ever stands in one. */
#ifndef SYNTH_TOOLS_H
#define SYNTH_TOOLS_H

#include "explore/synth/liberty.h"
#include "explore/synth/synth.h"

struct toolbox {
    enum target target;
    struct sources sources;
    struct liberty liberty; /* for TARGET_ASIC */
};

const struct toolbox *flow_toolbox(const struct flow *flow);

/* Whether the files' names can stand in a Yosys script. */
bool tools_check_names(const struct strings *names, struct message *error);

/* Adds the tools' versions and all their inputs but the unit. Fails if a tool is missing. */
bool tools_digest(const struct toolbox *toolbox, struct digest *digest, struct message *error);

/* What to synthesize. */
struct circuit {
    const char *top;
    char *script; /* the Yosys commands */
    char *ports;  /* the text of ports.svh; NULL if it is no unit, and is not to be placed */
};

/* Both give a circuit to free. `stages` is 0 for the RTL as it is written. */
struct circuit circuit_of_unit(const struct toolbox *toolbox, const struct mfmasim_unit *unit,
                               int stages);
struct circuit circuit_of_generator(const struct toolbox *toolbox, int random_bits);
void circuit_free(struct circuit *circuit);

/* The area and delay of any circuit, through the flow's cache. */
bool flow_circuit_cost(const struct flow *flow, const struct circuit *circuit, struct cost *cost,
                       struct message *error);

/* The RTL, the library and the scripts, in which @TOP@ becomes the circuit's top. */
bool tools_write_inputs(const struct toolbox *toolbox, const struct circuit *circuit,
                        const char *folder, struct message *error);

/* The top in the folder's netlist.json, for the caller to release; or NULL. */
json_t *tools_load_netlist(const struct circuit *circuit, const char *folder,
                           struct message *error);

/* Runs Yosys alone, and returns what tools_load_netlist does. */
json_t *tools_map(const struct toolbox *toolbox, const struct circuit *circuit, const char *folder,
                  struct message *error);

/* Leaves netlist.v in `folder`, among other files. `synthesis` is zeroed; its shares get no name.
 */
bool tools_run(const struct toolbox *toolbox, const struct circuit *circuit, const char *folder,
               struct synthesis *synthesis, struct message *error);

#endif
