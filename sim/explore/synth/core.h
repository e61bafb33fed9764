/* What a whole matrix core costs (docs/synth.md). */
#ifndef SYNTH_CORE_H
#define SYNTH_CORE_H

#include "engines/verilator/core_choice.h"
#include "explore/synth/synth.h"

/* Returns the sums, "cpu_seconds" and a list of "parts", for the caller to release; or NULL.
 * `rtl_folder` is the one that the flow was opened with. */
json_t *core_synthesize(const struct flow *flow, const struct core_choice *core,
                        const char *rtl_folder, struct message *error);

#endif
