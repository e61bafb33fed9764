#include "files/tensor/tensor.h"

#include <stdlib.h>

#include "base/memory.h"

enum { TILE = 32 };

void tensor_create(struct tensor *tensor, const struct format *format, size_t rows, size_t cols)
{
    *tensor = (struct tensor){rows, cols, *format, NULL};
    tensor->data = allocate(rows * cols, (size_t)element_bytes(format));
}

void tensor_free(struct tensor *tensor)
{
    free(tensor->data);
    *tensor = (struct tensor){0};
}

void tensor_convert(struct tensor *to, const struct tensor *from, const struct format *format,
                    int mode, mfmasim_changes *changes)
{
    *changes = (mfmasim_changes){0};
    tensor_create(to, format, from->rows, from->cols);
    elements_convert(&from->format, from->data, format, to->data, from->rows * from->cols, mode,
                     changes);
}

void tensor_transpose(struct tensor *tensor)
{
    const size_t rows = tensor->rows, cols = tensor->cols;
    const int bytes = element_bytes(&tensor->format);
    struct tensor turned;

    tensor_create(&turned, &tensor->format, tensor->cols, tensor->rows);

    /* A band of rows at a time, which stays in the cache. */
    for (size_t top = 0; top < rows; top += TILE)
        for (size_t j = 0; j < cols; j++)
            for (size_t i = top; i < rows && i < top + TILE; i++)
                element_set(turned.data, bytes, (ptrdiff_t)(j * rows + i),
                            element_get(tensor->data, bytes, (ptrdiff_t)(i * cols + j)));
    tensor_free(tensor);
    *tensor = turned;
}
