/* `synth ARCH`. */
#ifndef CLI_SYNTH_CORE_H
#define CLI_SYNTH_CORE_H

#include "explore/synth/synth.h"

/* Prints the report. The strings after `name` are options, and may be NULL. */
bool synth_core(const char *name, const char *formats, enum target target, const char *liberty,
                const char *rtl_folder, bool as_json, struct message *error);

#endif
