/* A matrix in memory. */
#ifndef TENSOR_TENSOR_H
#define TENSOR_TENSOR_H

#include "gemm/gemm.h"

/* Bit patterns of one format, row after row, with element_bytes(&format) bytes each. */
struct tensor {
    size_t rows, cols;
    struct format format;
    void *data;
};

static inline array tensor_array(const struct tensor *tensor)
{
    return (array){tensor->data, (ptrdiff_t)tensor->cols, 1};
}

/* All +0. */
void tensor_create(struct tensor *tensor, const struct format *format, size_t rows, size_t cols);

/* Accepts one that is all zeros. */
void tensor_free(struct tensor *tensor);

/* Makes `to` from `from`, as elements_convert does. */
void tensor_convert(struct tensor *to, const struct tensor *from, const struct format *format,
                    int mode, mfmasim_changes *changes);

void tensor_transpose(struct tensor *tensor);

#endif
