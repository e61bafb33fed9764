/* A GPU's ordinary adder, on whole matrices: with subnormals, or wrapping. */
#ifndef GEMM_ADD_H
#define GEMM_ADD_H

#include "gemm/array.h"

/* Scales of A or B, with a row for each `lines` rows of A or columns of B, and a column for each
 * `depth` products. NULL data stands for 1. */
struct scaling {
    array values;
    size_t rows, cols;
    size_t lines, depth;
};

struct addition {
    const struct format *sum_format, *term_format;
    array sums, terms;
    size_t rows, cols;
    int nan;         /* the pattern of a NaN result */
    int round, ieee; /* as the keys, but not stochastic; 0 is nearest-even */

    /* If not NULL, the f32 scales of A and B. The sums are then f32, and each becomes
     * fma(scale of A * scale of B, term, sum), with the scales of product `k` and of the rows from
     * `top` on. */
    const struct scaling *scalings;
    size_t top, k;
};

/* sums += terms */
void matrix_add(const struct addition *addition, int threads);

/* to = from, or +0 if `from` has no data. */
void matrix_copy(const struct format *format, array to, array from, size_t rows, size_t cols);

#endif
