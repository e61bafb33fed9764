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

/* Adds the tools' versions and all their inputs but the unit. Fails if a tool is missing. */
bool tools_digest(const struct toolbox *toolbox, struct digest *digest, struct message *error);

/* The Yosys commands that read the RTL as that unit, for the caller to free. */
char *tools_unit_script(const struct toolbox *toolbox, const struct mfmasim_unit *unit);

/* Leaves netlist.v in `folder`, among other files. `synthesis` is zeroed; its shares get no name.
 */
bool tools_run(const struct toolbox *toolbox, const char *unit_script, const char *folder,
               struct synthesis *synthesis, struct message *error);

#endif
