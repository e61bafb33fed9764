/* Arrays of bit patterns, as callers store them. */
#ifndef GEMM_ARRAY_H
#define GEMM_ARRAY_H

#include <mfmasim.h>

#include "tables/unit.h"

/* Element (i, j) is at data[i * row_stride + j * col_stride], in the smallest of uint8_t to
 * uint64_t that holds its format. Bits above the format's width are ignored. */
typedef mfmasim_array array;

/* What an array of E8M0 scales is marked with. Only its name and its width mean anything. */
static const struct format e8m0_format = FORMAT("e8m0", FORMAT_INTEGER, 0, 7, 0);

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

/* The same for a matrix that may be absent. */
static inline array optional_from(array matrix, const struct format *format, size_t row, size_t col)
{
    return matrix.data ? array_from(matrix, format, row, col) : matrix;
}

static inline array array_transposed(array matrix)
{
    return (array){matrix.data, matrix.col_stride, matrix.row_stride};
}

/* Converts `count` consecutive elements by value, as `encode` does, and adds to *changes. Elements
 * that are stored in the target's format already keep their very bits. */
void elements_convert(const struct format *from, const void *source, const struct format *to,
                      void *target, size_t count, int mode, mfmasim_changes *changes);

/* Counts one element, by the events of its conversion. */
void changes_count(mfmasim_changes *changes, unsigned events);

#endif
