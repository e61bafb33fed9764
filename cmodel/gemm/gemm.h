/* D = A * B + C, bit for bit as a unit computes each element. */
#ifndef GEMM_GEMM_H
#define GEMM_GEMM_H

#include <mfmasim.h>

#include "tables/unit.h"

/* Element (i, j) is at data[i * row_stride + j * col_stride], in the smallest of uint8_t to
 * uint64_t that holds its format. Bits above the format's width are ignored. */
typedef mfmasim_array array;

/* The ways to compute a piece of D. A kernel that cannot vouch for a piece hands it down. */
enum tier { TIER_QUICK, TIER_GENERAL, TIER_SCALAR, TIERS };

struct gemm {
    const struct mfmasim_unit *unit;
    size_t m, n, k;
    array a, b;
    array c; /* NULL data stands for +0. It may be `d` itself, but overlap it in no other way */
    array d;
    int threads; /* 0: OpenMP's default */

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

static inline int element_bytes(const struct format *format)
{
    const int width = format_width(format);

    return width <= 8 ? 1 : width <= 16 ? 2 : width <= 32 ? 4 : 8;
}

static inline ptrdiff_t array_index(array matrix, size_t row, size_t col)
{
    return (ptrdiff_t)row * matrix.row_stride + (ptrdiff_t)col * matrix.col_stride;
}

static inline uint64_t element_get(const void *data, int bytes, ptrdiff_t index)
{
    return bytes == 1   ? ((const uint8_t *)data)[index]
           : bytes == 2 ? ((const uint16_t *)data)[index]
           : bytes == 4 ? ((const uint32_t *)data)[index]
                        : ((const uint64_t *)data)[index];
}

static inline void element_set(void *data, int bytes, ptrdiff_t index, uint64_t bits)
{
    if (bytes == 1)
        ((uint8_t *)data)[index] = (uint8_t)bits;
    else if (bytes == 2)
        ((uint16_t *)data)[index] = (uint16_t)bits;
    else if (bytes == 4)
        ((uint32_t *)data)[index] = (uint32_t)bits;
    else
        ((uint64_t *)data)[index] = bits;
}

static inline uint64_t array_get(array matrix, const struct format *format, size_t row, size_t col)
{
    return element_get(matrix.data, element_bytes(format), array_index(matrix, row, col)) &
           format_mask(format);
}

static inline void array_set(array matrix, const struct format *format, size_t row, size_t col,
                             uint64_t bits)
{
    element_set(matrix.data, element_bytes(format), array_index(matrix, row, col), bits);
}

/* The part of a matrix from (row, col) on. */
static inline array array_from(array matrix, const struct format *format, size_t row, size_t col)
{
    matrix.data = (char *)matrix.data + array_index(matrix, row, col) * element_bytes(format);
    return matrix;
}

static inline array array_transposed(array matrix)
{
    return (array){matrix.data, matrix.col_stride, matrix.row_stride};
}

#endif
