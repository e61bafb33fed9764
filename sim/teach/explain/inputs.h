/* The table of a block's operands and products. */
#ifndef EXPLAIN_INPUTS_H
#define EXPLAIN_INPUTS_H

#include "teach/explain/explanation.h"

/* `step` is the first of its block. Returns the signs used, as grid_write does. */
unsigned inputs_write(FILE *out, const struct explanation *explanation,
                      const struct explain_step *step);

/* A pattern with all of its format's hex digits. */
struct phrase pattern_hex(const struct format *format, uint64_t bits);

#endif
