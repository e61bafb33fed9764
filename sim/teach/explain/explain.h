/* One dot product, step by step, as text of at most 100 columns.
 * The files of this folder need only cmodel/tables, cmodel/arith and the C library,
 * so that they also compile to WebAssembly. */
#ifndef EXPLAIN_EXPLAIN_H
#define EXPLAIN_EXPLAIN_H

#include <stdio.h>

#include "arith/block.h"

enum { EXPLAIN_MAX_PRODUCTS = 256 };

/* On failure nothing is written. */
bool explain_write(FILE *out, const struct mfmasim_unit *unit, const struct dot *dot,
                   struct message *error);

#endif
