/* Arrays of any rank. As a matrix, such an array has all its dimensions but the last for rows. */
#ifndef TENSOR_SHAPE_H
#define TENSOR_SHAPE_H

#include "files/tensor/tensor.h"

enum { MOST_DIMENSIONS = 64 };

struct tensor_shape {
    int rank;
    uint64_t size[MOST_DIMENSIONS];
};

/* Counted from the last dimension, which is 0. Those that the array lacks have size 1. */
static inline uint64_t shape_side(const struct tensor_shape *shape, int from_last)
{
    return from_last < shape->rank ? shape->size[shape->rank - 1 - from_last] : 1;
}

/* Whether it holds several matrices. */
bool shape_is_batch(const struct tensor_shape *shape);

/* Whether two arrays agree in every dimension but the last. */
bool shape_same_rows(const struct tensor_shape *x, const struct tensor_shape *y);

/* The sizes, with `separator` between them. */
struct phrase shape_text(const struct tensor_shape *shape, const char *separator);

/* Repeats an array of shape `from` until it has the shape `to`, by numpy's rules. False if those
 * do not allow it. */
bool tensor_broadcast(struct tensor *tensor, const struct tensor_shape *from,
                      const struct tensor_shape *to);

/* Puts elements that lie in Fortran's order, the first index fastest, into C's. */
void tensor_from_fortran(struct tensor *tensor, const struct tensor_shape *shape);

#endif
