/* A design that is too large to synthesize whole, priced a module at a time. */
#ifndef SYNTH_PARTS_H
#define SYNTH_PARTS_H

#include "explore/synth/tools.h"

/* Maps `module` flat, but for the instances in it of the modules in `apart`, which ends in NULL.
 * `parameters` is an object of binary strings, as Yosys writes them. The result is cached. It is
 * NULL, or for the caller to release:
 *
 *   "cost"       numbers that add up over a design: area, flip_flops and the like
 *   "seconds"    of CPU time that Yosys took when it was made
 *   "instances"  a list of {"module", "parameters", "count"}, for those left apart */
json_t *part_map(const struct toolbox *toolbox, const char *module, json_t *parameters,
                 const char *const *apart, struct message *error);

#endif
