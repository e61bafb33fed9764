/* The inputs that carry a block into a unit's RTL, for the wrappers and the bench in scripts/. */
#ifndef SYNTH_PORTS_H
#define SYNTH_PORTS_H

#include <stdio.h>

#include "arith/block.h"

struct transfer {
    struct block block;
    bool last; /* of its row */
    int row;   /* its place in the rotation */
};

/* The text of ports.svh, for the caller to free. */
char *ports_header(const struct mfmasim_unit *unit, int stages);

/* The value of {`MFMA_OPERANDS}, in binary. */
void ports_write(FILE *file, const struct mfmasim_unit *unit, const struct transfer *transfer);

#endif
