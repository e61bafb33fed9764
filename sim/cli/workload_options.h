/* The options that choose the data on which designs are measured. */
#ifndef CLI_WORKLOAD_OPTIONS_H
#define CLI_WORKLOAD_OPTIONS_H

#include "cli/operand_options.h"
#include "explore/sweep/sweep.h"

struct workload_options {
    char *names, *k, *samples, *seed, *a, *b;
    struct operand_options operands;
};

/* Rows of an option table, for all but `names`, `k` and `seed`, whose help differs by command. */
/* clang-format off */
#define WORKLOAD_OPTIONS(options)                                                                  \
    VALUE_OPTION("samples", &(options).samples, "N", "for each workload (default 16384)"),         \
    VALUE_OPTION("a", &(options).a, "A", "your own M x K matrix, as a workload"),                  \
    VALUE_OPTION("b", &(options).b, "B", "your own K x N matrix"),                                 \
    OPERAND_OPTIONS((options).operands)
/* clang-format on */

bool workload_options_given(const struct workload_options *options);

/* Fills in the sweep's workloads, `ks`, `seed` and `input_round`. If the options name no data, it
 * gets the first `usual` kinds. The caller frees the sweep, even after a failure. */
bool workload_options_apply(const struct workload_options *options, int usual, struct sweep *sweep,
                            struct message *error);

#endif
