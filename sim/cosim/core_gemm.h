/* A matrix product as a program of real instructions on a matrix core.
 *
 * The instructions keep AMD's wait states. `gemm` uses the quickest dense instruction that ends
 * where K's last block does, because one more block of zeros would turn a result of −0 into +0.
 * f64 has only K = 4, and is filled up with products of −0, which change nothing. */
#ifndef COSIM_CORE_GEMM_H
#define COSIM_CORE_GEMM_H

#include "cosim/core_engine.h"
#include "gemm/gemm.h"
#include "isa/hazard.h"

/* Start from all zeros, and open the engine. */
struct core_gemm {
    struct core_engine engine;
    struct hazard_window window;
    uint64_t instructions; /* matrix instructions so far */
};

/* Gives the bits of gemm_run. The unit must be one of the rig's architecture. False on a mismatch.
 */
bool core_gemm_run(struct core_gemm *core, const struct gemm *gemm, struct message *mismatch);

#endif
