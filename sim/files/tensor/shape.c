#include "files/tensor/shape.h"
#include "arith/term.h"

#include <inttypes.h>

bool shape_is_batch(const struct tensor_shape *shape)
{
    return shape->rank > 2 &&
           !shape_same_rows(shape, &(struct tensor_shape){2, {shape_side(shape, 1), 1}});
}

bool shape_same_rows(const struct tensor_shape *x, const struct tensor_shape *y)
{
    for (int i = 1; i < max_int(x->rank, y->rank); i++) {
        if (shape_side(x, i) != shape_side(y, i))
            return false;
    }
    return true;
}

struct phrase shape_text(const struct tensor_shape *shape, const char *separator)
{
    struct phrase words = {""};

    for (int i = 0; i < shape->rank; i++)
        append_text(words.text, sizeof words.text, "%s%" PRIu64, i ? separator : "",
                    shape->size[i]);
    return words;
}

/* Rebuilds the tensor in `shape`. A step along dimension i from the last moves stride[i] elements
 * in the old one. */
static void gather(struct tensor *tensor, const struct tensor_shape *shape, const size_t *stride)
{
    const int bytes = element_bytes(&tensor->format);
    size_t rows = 1;
    struct tensor made;

    for (int i = 1; i < shape->rank; i++)
        rows *= shape_side(shape, i);
    tensor_create(&made, &tensor->format, rows, shape_side(shape, 0));
    for (size_t row = 0; row < rows; row++) {
        size_t start = 0, rest = row;

        for (int i = 1; i < shape->rank; rest /= shape_side(shape, i++))
            start += rest % shape_side(shape, i) * stride[i];
        for (size_t j = 0; j < made.cols; j++)
            element_set(made.data, bytes, (ptrdiff_t)(row * made.cols + j),
                        element_get(tensor->data, bytes, (ptrdiff_t)(start + j * stride[0])));
    }
    tensor_free(tensor);
    *tensor = made;
}

bool tensor_broadcast(struct tensor *tensor, const struct tensor_shape *from,
                      const struct tensor_shape *to)
{
    size_t stride[MOST_DIMENSIONS] = {0}, step = 1;

    for (int i = 0; i < from->rank; step *= shape_side(from, i++)) {
        if (shape_side(from, i) == 1)
            continue;
        if (shape_side(from, i) != shape_side(to, i))
            return false;
        stride[i] = step;
    }
    gather(tensor, to, stride);
    return true;
}

void tensor_from_fortran(struct tensor *tensor, const struct tensor_shape *shape)
{
    size_t stride[MOST_DIMENSIONS] = {0}, step = 1;

    for (int i = 0; i < shape->rank; step *= shape->size[i++])
        stride[shape->rank - 1 - i] = step;
    gather(tensor, shape, stride);
}
