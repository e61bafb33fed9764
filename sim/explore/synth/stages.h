/* A cell's pipeline stage, from the netlist's structure alone: synthesis keeps few names.
 *
 * A cell that the operands cannot reach is part of the handshake. Any other is placed by the
 * fewest flip-flops between it and d_o. Taking the fewest ignores the loop with which a stalled
 * register holds its value. */
#ifndef SYNTH_STAGES_H
#define SYNTH_STAGES_H

#include <jansson.h>

/* `module` is flat, in Yosys's JSON, with a "flip_flop" flag on each cell. Returns the number of
 * stages, from 1 to MAX_STAGES, and gives each cell a "stage" from 0; the handshake's is that
 * number. */
int stages_assign(json_t *module);

#endif
