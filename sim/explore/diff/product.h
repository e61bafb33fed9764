/* The product that diff examines, and its exact value. */
#ifndef DIFF_PRODUCT_H
#define DIFF_PRODUCT_H

#include "arith/convert.h"
#include "files/tensor/operands.h"

struct product {
    struct operands stored;
    int threads;
    size_t m, n, k;

    long double *exact;               /* NaN where an operand is NaN or infinite */
    long double *row_norm, *col_norm; /* of A's rows and B's columns, over their finite values */
};

static inline size_t tensor_size(const struct tensor *tensor)
{
    return tensor->rows * tensor->cols;
}

static inline uint64_t tensor_bits(const struct tensor *tensor, size_t index)
{
    return tensor->data
               ? element_get(tensor->data, element_bytes(&tensor->format), (ptrdiff_t)index)
               : 0;
}

static inline size_t product_size(const struct product *product)
{
    return product->m * product->n;
}

/* Every element with all of its stored bits, for the caller to free; NULL for an absent C. */
double *tensor_values(const struct tensor *tensor);

/* The same for A (side 0) or B, times its scales. */
double *operand_values(const struct operands *operands, int side);

/* Fills in everything after `threads`. Each element of `exact` is within 2^-10 ulp of the truth
 * in a format with `frac_bits`. */
void product_prepare(struct product *product, int frac_bits);

void product_free(struct product *product);

#endif
