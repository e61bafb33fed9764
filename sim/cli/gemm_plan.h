/* How a GPU kernel builds D out of plain products: split-K, promotion, and where C joins. */
#ifndef CLI_GEMM_PLAN_H
#define CLI_GEMM_PLAN_H

#include "cli/command.h"
#include "cli/gemm_engine.h"
#include "files/tensor/operands.h"

struct gemm_plan {
    const struct mfmasim_unit *unit;
    size_t slice;      /* products in each slice of K but the last; whole blocks */
    size_t promote;    /* products between promotions, whole blocks; 0 for none */
    bool c_last;       /* C is added to the finished sum, and does not start the first slice */
    struct format sum; /* of C, the slices and D */
};

/* Creates `d`, and shows progress. False also on Ctrl-C. */
bool gemm_plan_run(const struct gemm_plan *plan, struct gemm_engine *engine,
                   const struct operands *operands, struct tensor *d, struct message *error);

#endif
