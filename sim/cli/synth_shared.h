/* `mfmasim synth UNIT+UNIT...`: one datapath for several units, beside the separate ones.
 *
 * The report gives each separate unit, their sum, and the shared unit. In JSON, `area` and
 * `delay_ns` are the shared unit's, `separate` lists the others, and `area_ratio` is `area`
 * divided by `separate_area`. On an FPGA target, only LUTs are compared. */
#ifndef CLI_SYNTH_SHARED_H
#define CLI_SYNTH_SHARED_H

#include "explore/synth/shared.h"

/* Prints the report. `liberty` and `rtl_folder` are as for flow_open. */
bool synth_shared(const char *name, enum target target, const char *liberty, const char *rtl_folder,
                  bool json, struct message *error);

#endif
