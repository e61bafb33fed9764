/* A whole matrix core as a stand-alone folder (docs/export.md). */
#ifndef EXPORT_CORE_H
#define EXPORT_CORE_H

#include "engines/verilator/core_choice.h"
#include "explore/export/bundle.h"

/* Adds all the folder's files. A NULL `rtl_folder` is the built-in RTL. */
bool export_core(struct bundle *bundle, const struct core_choice *core, const char *rtl_folder,
                 uint64_t seed, struct message *error);

/* mfma_core_tb.sv and bus.memh. Returns the number of accesses that it checks. */
int export_core_bench(struct bundle *bundle, const struct core_choice *core, uint64_t seed);

#endif
