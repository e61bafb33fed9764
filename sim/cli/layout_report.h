/* What `mfmasim layout` prints.
 *
 * The columns of the CSV:
 *
 * - the list: `arch`, `mnemonic`, `opcode`, `m`, `n`, `k`, `blocks`, `a_type` to `d_type`,
 *   `cycles`, `passes`, `regs_a` to `regs_c`; the flags `cbsz_abid`, `blgp`, `neg` and `sparse`;
 *   `class`, `valu_coexec_cycles`, `cd_in_vgpr`, `reg_align`, `ops_per_cu_cycle`. JSON adds
 *   `unit`, `steps`, `dot_units`, `vector_blocked` (clocks), `scaled` and, for `f8f6f4`,
 *   `format_codes`
 * - an instruction: `arch`, `mnemonic`, `matrix`, `block`, `row`, `col`, `reg`, `lane`,
 *   `bit_lo`, `bits`
 * - one with a modifier: also `cbsz`, `abid` and `blgp` before `matrix`, and `negated` at the
 *   end. `blgp` holds the bits of `--neg`, A's lowest. Without `--matrix`, only the matrices
 *   that the given modifiers can affect appear
 *
 * A value that does not end in its register goes on in register `reg` + 1. The columns of a
 * sparse A and of its index K are uncompressed: all four of a group list the same pair of stored
 * values, and the same nibble with their two positions. */
#ifndef CLI_LAYOUT_REPORT_H
#define CLI_LAYOUT_REPORT_H

#include "programs/layout/view.h"

enum form { AS_TABLE, AS_CSV, AS_JSON };

void instructions_print(const struct mfmasim_isa *isa, enum form form);
void view_print(const struct view *view, enum form form);

#endif
