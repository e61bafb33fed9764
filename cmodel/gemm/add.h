/* A GPU's ordinary adder, on whole matrices: with subnormals, or wrapping. */
#ifndef GEMM_ADD_H
#define GEMM_ADD_H

#include "gemm/array.h"

struct addition {
    const struct format *sum_format, *term_format;
    array sums, terms;
    size_t rows, cols;
    int nan; /* the pattern of a NaN result */
    int round, ieee; /* as the keys, but not stochastic; 0 is nearest-even */
};

/* sums += terms */
void matrix_add(const struct addition *addition, int threads);

/* to = from, or +0 if `from` has no data. */
void matrix_copy(const struct format *format, array to, array from, size_t rows, size_t cols);

#endif
