/* The scales of A or B: as a file gives them, and as a unit and its kernel take them. */
#ifndef TENSOR_SCALES_H
#define TENSOR_SCALES_H

#include "files/tensor/shape.h"
#include "gemm/plan.h"

/* A line is a row of A or a column of B. */
struct scale_table {
    struct tensor values; /* a row for each line; without data, every scale is 1 */
    size_t depth;         /* products that share a scale */
};

/* An element is worth its own value times both of its scales. */
struct operand_scales {
    struct scale_table e8m0, f32;
};

/* Recognises the scales of an operand by their type and shape, which is stored like its own.
 * `batch` is the operand's shape if it holds several matrices, and otherwise NULL. */
bool scales_read(struct operand_scales *scales, const char *path, size_t lines, size_t k,
                 bool by_column, const struct tensor_shape *batch, struct message *error);

/* Refuses scales that have two meanings, or none, for a unit with scale_block. */
bool scales_suit(const struct operand_scales *scales, const struct mfmasim_unit *unit, size_t k,
                 struct message *error);

/* Whether each of a unit's scale blocks lies within one of the table's. */
bool scale_table_covers(const struct scale_table *table, int scale_block);

double scale_table_value(const struct scale_table *table, size_t line, size_t k);
double scales_value(const struct operand_scales *scales, size_t line, size_t k);

/* Copies those of the `count` lines in `picks`. */
void scales_pick(struct operand_scales *to, const struct operand_scales *from, const size_t *picks,
                 size_t count);

/* Lends a plan the scales that operand_adapt made for A and B. */
bool scales_lend(struct mfmasim_plan *plan, const struct operand_scales scales[2],
                 struct message *error);

void scales_free(struct operand_scales *scales);

#endif
