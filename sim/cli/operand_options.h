/* The options that say how the matrices of a product are read. */
#ifndef CLI_OPERAND_OPTIONS_H
#define CLI_OPERAND_OPTIONS_H

#include "cli/command.h"
#include "files/tensor/operands.h"

/* Rows of an option table. `options` is a struct operand_options, not a pointer to one. */
/* clang-format off */
#define OPERAND_OPTIONS(options)                                                                   \
    VALUE_OPTION("c", &(options).c, "C", "the matrix to add, or a row, a column or one number"),                     \
    VALUE_OPTION("a-format", &(options).a_format, "FORMAT", "the format of raw bits in A's file"), \
    VALUE_OPTION("b-format", &(options).b_format, "FORMAT", "the format of raw bits in B's file"), \
    VALUE_OPTION("c-format", &(options).c_format, "FORMAT", "the format of raw bits in C's file"), \
    VALUE_OPTION("a-shape", &(options).a_shape, "RxC", "A's shape, if its file has none"),         \
    VALUE_OPTION("b-shape", &(options).b_shape, "RxC", "B's shape, if its file has none"),         \
    FLAG_OPTION("transpose-a", &(options).transpose_a, "A's file holds K x M"),                    \
    FLAG_OPTION("transpose-b", &(options).transpose_b, "B's file holds N x K, as weights do"),     \
    VALUE_OPTION("scale-a", &(options).scale_a, "F",                                               \
                 "A's scales: E8M0 bytes, or floats for all of A, each row or each block"),        \
    VALUE_OPTION("scale-b", &(options).scale_b, "F", "B's scales, the same way round as B's file"),\
    VALUE_OPTION("input-round", &(options).round, "MODE",                                          \
                 "round inputs by rne (default), rna, rz, rd, ru or ro; if given, xf32 and tf32 "  \
                 "inputs are rounded to the bits that the unit reads")
/* clang-format on */

#endif
