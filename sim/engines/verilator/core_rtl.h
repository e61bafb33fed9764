/* The RTL of a matrix core, as a running instance. */
#ifndef VERILATOR_CORE_RTL_H
#define VERILATOR_CORE_RTL_H

#include "engines/core_device.h"
#include "engines/verilator/builder.h"
#include "tables/isa.h"

/* Like builder_open, but with the sources of core/files.f after those of files.f. */
bool core_builder_open(struct builder *builder, const char *rtl_folder, struct message *error);

/* Builds the core if need be. Returns NULL on failure. */
core_device_constructor *core_rtl_load(const struct builder *builder,
                                       const struct architecture *arch, enum wave_kind wave,
                                       struct message *error);

/* The same, and then an instance that does not record, for the caller to destroy. */
struct core_device *core_rtl_start(const struct builder *builder, const struct architecture *arch,
                                   struct message *error);

#endif
