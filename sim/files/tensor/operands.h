/* The matrices A, B and C of a product, as named on a command line. */
#ifndef TENSOR_OPERANDS_H
#define TENSOR_OPERANDS_H

#include "files/tensor/scales.h"

struct operand_options {
    char *c, *a_format, *b_format, *c_format, *a_shape, *b_shape, *round, *scale_a, *scale_b;
    int transpose_a, transpose_b;
};

struct operands {
    struct tensor a, b, c;           /* c.data is NULL if there is no C */
    struct operand_scales scales[2]; /* of A and B */
    struct tensor_shape
        shape; /* of D. If A is a batch, the rows of its matrices follow each other */
};

/* Reads them as they are stored, transposes them as asked, and checks that their shapes fit. A
 * smaller C is broadcast. After a failure there is nothing to free. */
bool operands_read(struct operands *operands, const char *a_path, const char *b_path,
                   const struct operand_options *options, struct message *error);

/* Reads a matrix that must have the shape of A times B. `name` and `format_option` are for
 * messages, and `format`, that of raw bits, may be NULL. */
bool operands_read_like_d(struct tensor *tensor, const struct operands *operands, const char *name,
                          const char *path, const char *format_option, const char *format,
                          struct message *error);

/* Refuses stored scales that `plan` cannot apply, and sets the format of its sums. */
bool operands_suit(const struct operands *operands, struct mfmasim_plan *plan,
                   struct message *error);

/* The scale of an element of A (side 0) or B, by its index in that tensor. */
double operands_scale(const struct operands *operands, int side, size_t index);

/* To the unit's formats and scales, by value, with --input-round's `round`, which may be NULL;
 * `changes` are those of A, B and C. `to` may be
 * `from`, and then each stored matrix is freed as soon as it is converted. */
bool operands_convert(struct operands *to, const struct operands *from,
                      const struct mfmasim_unit *unit, const char *round,
                      mfmasim_changes changes[3], struct message *error);

/* Accepts one that is all zeros. */
void operands_free(struct operands *operands);

/* The values of options that name a format or a rounding mode. NULL leaves the result as it is. */
bool option_format(const char *option, const char *text, struct format *format,
                   struct message *error);
bool option_rounding(const char *option, const char *text, int *mode, struct message *error);

#endif
