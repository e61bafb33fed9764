/* Choosing the scales with which a unit gets an operand. */
#ifndef TENSOR_QUANTISE_H
#define TENSOR_QUANTISE_H

#include "files/tensor/scales.h"
#include "gemm/requantise.h"

struct operand {
    const struct tensor *elements;
    bool by_column; /* its lines are the columns of `elements` */
    const struct operand_scales *scales;
    const struct format *stored; /* the format that the user gave it in */
};

/* The scales for a unit with this `format` and `scale_block`. If they are not worth the same as
 * the operand's, this also converts the elements to match, adds to *changes and returns true. */
bool operand_adapt(struct operand_scales *to, struct tensor *elements, const struct operand *from,
                   const struct format *format, int scale_block, int mode,
                   mfmasim_changes *changes);

#endif
