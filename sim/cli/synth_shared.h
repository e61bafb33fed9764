/* `mfmasim synth UNIT+UNIT...`: one datapath for several units, beside the separate ones. */
#ifndef CLI_SYNTH_SHARED_H
#define CLI_SYNTH_SHARED_H

#include "explore/synth/shared.h"

/* Prints the report. `liberty` and `rtl_folder` are as for flow_open. */
bool synth_shared(const char *name, enum target target, const char *liberty, const char *rtl_folder,
                  bool json, struct message *error);

#endif
