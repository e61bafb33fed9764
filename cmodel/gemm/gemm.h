/* D = A * B + C, bit for bit as a unit computes each element. */
#ifndef GEMM_GEMM_H
#define GEMM_GEMM_H

#include "gemm/array.h"

/* The ways to compute a piece of D. A kernel that cannot vouch for a piece hands it down. */
enum tier { TIER_QUICK, TIER_GENERAL, TIER_SCALAR, TIERS };

struct gemm {
    const struct mfmasim_unit *unit;
    size_t m, n, k;
    array a, b;
    array c; /* NULL data stands for +0. It may be `d` itself, but overlap it in no other way */
    array d;
    int threads; /* 0: one a core */

    /* Where it lies in a larger product. Stochastic rounding depends on that. */
    uint32_t first_row, first_col, first_block;

    /* For tests and benchmarks; no result depends on them. */
    enum tier first;
    int vector_bits; /* 0: the best that there is */
};

/* Of the widest kernels that this processor runs; 0 if it runs none. */
int gemm_vector_bits(void);

struct gemm_report {
    uint64_t products[TIERS]; /* multiply-adds by the tier that did them */
};

/* k is at least 1. False if memory ran out. `report` may be NULL. */
bool gemm_run(const struct gemm *gemm, struct gemm_report *report);

#endif
