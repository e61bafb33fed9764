/* `synth ARCH`.
 *
 * The JSON has `arch`, `formats`, `target`, `technology`, `area_unit`, and `cpu_seconds` for the
 * time that Yosys took before the parts were cached. The whole and each of its `parts` have
 * `area` and `flip_flops`. They also have `cells` and `memory_bits` for standard cells, or
 * `luts`, `dsps` and `block_rams` on an FPGA. A part has a `name`, and a bank its `formats` and
 * `dot_units`. */
#ifndef CLI_SYNTH_CORE_H
#define CLI_SYNTH_CORE_H

#include "explore/synth/synth.h"

/* Prints the report. The strings after `name` are options, and may be NULL. */
bool synth_core(const char *name, const char *formats, enum target target, const char *liberty,
                const char *rtl_folder, bool as_json, struct message *error);

#endif
