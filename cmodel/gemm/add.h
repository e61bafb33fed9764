/* A GPU's ordinary adder, on whole matrices: nearest-even with subnormals, or wrapping. */
#ifndef GEMM_ADD_H
#define GEMM_ADD_H

#include "gemm/array.h"

struct addition {
    const struct format *sum_format, *term_format;
    array sums, terms;
    size_t rows, cols;
    int nan; /* the pattern of a NaN result */
};

/* sums += terms */
void matrix_add(const struct addition *addition, int threads);

#endif
