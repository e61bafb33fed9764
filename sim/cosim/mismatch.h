/* The first place where C and RTL part. */
#ifndef COSIM_MISMATCH_H
#define COSIM_MISMATCH_H

#include "arith/trace.h"
#include "cosim/feeder.h"

struct mismatch {
    bool found;
    uint64_t clock;            /* counted from the batch's reset */
    char stage[16];            /* "handshake" for the ports */
    char signal[32];           /* a port, "valid", or a checkpoint's field */
    char model[256], rtl[256]; /* both values, decoded */

    bool has_block; /* a wrong value belongs to a block; a wrong handshake does not */
    struct ticket block;
    uint64_t model_result;
};

void mismatch_of_bit(struct mismatch *mismatch, const char *stage, const char *signal, bool model,
                     bool rtl);

void mismatch_of_result(struct mismatch *mismatch, const struct mfmasim_unit *unit,
                        const char *stage, uint64_t model, uint64_t rtl);

/* Finds the first field of `stage` in which two traces differ. There must be one. */
void mismatch_of_stage(struct mismatch *mismatch, const struct mfmasim_pipeline *pipeline,
                       int stage, const uint64_t *model, const uint64_t *rtl);

/* The failing block on its own, as a row that expects the C model's result. It may point into
 * `spare`. Where a block depends on its place in the row, this is the row up to that block. */
struct row mismatch_row(const struct mismatch *mismatch, const struct batch *batch,
                        struct spare_block *spare);

#endif
