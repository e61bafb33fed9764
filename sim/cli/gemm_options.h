/* The options that say what a GPU kernel does around the unit, for gemm and for each side of diff.
 */
#ifndef CLI_GEMM_OPTIONS_H
#define CLI_GEMM_OPTIONS_H

#include "cli/operand_options.h"

struct kernel_options {
    char *split_k, *promote, *cast, *cast_round;
    int c_last;
};

/* Rows of an option table. Each name begins with `prefix`, and HELP(text) gives its help. */
/* clang-format off */
#define PREFIXED_KERNEL_OPTIONS(prefix, options, HELP)                                             \
    VALUE_OPTION(prefix "split-k", &(options).split_k, "N",                                        \
                 HELP("cut K into N slices and add their results in order; C starts the first")),  \
    VALUE_OPTION(prefix "promote", &(options).promote, "N",                                        \
                 HELP("every N products, add the unit's accumulator into an f32 one and clear it")),\
    FLAG_OPTION(prefix "c-last", &(options).c_last,                                                \
                HELP("add C to the finished sum, as an epilogue does")),                           \
    VALUE_OPTION(prefix "cast", &(options).cast, "FORMAT", HELP("convert D to FORMAT at the end")),\
    VALUE_OPTION(prefix "cast-round", &(options).cast_round, "MODE",                               \
                 HELP("round that cast; default: rne"))
#define OWN_HELP(text) text
#define KERNEL_OPTIONS(options) PREFIXED_KERNEL_OPTIONS("", options, OWN_HELP)
/* clang-format on */

/* Sets those that were given, and leaves the rest of the plan as it is. */
bool kernel_options_apply(const struct kernel_options *options, const char *prefix, bool has_c,
                          struct mfmasim_plan *plan, struct message *error);

/* The gemm command that runs `plan` on the files `a` and `b`, for the caller to free. `round`
 * replaces that of `operands`. */
char *gemm_command_line(const struct mfmasim_plan *plan, const char *round, const char *a,
                        const char *b, const struct operand_options *operands);

#endif
