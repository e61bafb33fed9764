/* D = A * B + C, bit for bit as a unit computes each element. */
#ifndef GEMM_GEMM_H
#define GEMM_GEMM_H

#include "arith/block.h"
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

    /* With scale_block: the E8M0 bytes of A and of B, with a row for each row of A or column of B.
     * NULL data stands for SCALE_ONE. Product k has those of column (first_k + k) / scale_block,
     * and first_k is a multiple of gemm_step. */
    array scales[2];
    size_t first_k;

    /* For tests and benchmarks; no result depends on them. */
    enum tier first;
    int vector_bits; /* 0: the best that there is */
};

/* K can be cut at the multiples of this. */
static inline size_t gemm_step(const struct mfmasim_unit *unit)
{
    return unit->order == ORDER_PAIRS ? PAIRS_SPAN : (size_t)unit->block;
}

/* The same product cut down to a rectangle of D, or to the depths from `first` to before `end`. */
struct gemm gemm_part(const struct gemm *gemm, size_t top, size_t left, size_t rows, size_t cols);
struct gemm gemm_depths(const struct gemm *gemm, size_t first, size_t end);

/* The scale of product k, in a row of A (side 0) or a column of B (side 1). */
static inline uint8_t gemm_scale(const struct gemm *gemm, int side, size_t line, size_t k)
{
    const array scales = gemm->scales[side];

    if (!scales.data || !unit_is_scaled(gemm->unit))
        return SCALE_ONE;
    return ((const uint8_t *)scales.data)[array_index(
        scales, line, (gemm->first_k + k) / (size_t)gemm->unit->scale_block)];
}

/* Of the widest kernels that this processor runs; 0 if it runs none. */
int gemm_vector_bits(void);

struct gemm_report {
    uint64_t products[TIERS]; /* multiply-adds by the tier that did them */
};

/* k is at least 1. False if memory ran out. `report` may be NULL. */
bool gemm_run(const struct gemm *gemm, struct gemm_report *report);

#endif
