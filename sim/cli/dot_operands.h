/* One dot product's operands, as they are typed on the command line. */
#ifndef CLI_DOT_OPERANDS_H
#define CLI_DOT_OPERANDS_H

#include "cli/command.h"
#include "files/vectors.h"

struct typed_operands {
    char *a, *b, *c;
    int as_bits;
};

#define TYPED_OPERAND_OPTIONS(typed)                                                               \
    VALUE_OPTION("a", &(typed).a, "X,...", "decimals, hex floats, inf or nan"),                    \
        VALUE_OPTION("b", &(typed).b, "X,...", "as many as in --a"),                               \
        VALUE_OPTION("c", &(typed).c, "X", "the accumulator (default 0)"),                         \
        FLAG_OPTION("bits", &(typed).as_bits, "the numbers are hex bit patterns")

struct dot_operands {
    struct patterns a, b;
    struct dot dot; /* points into those */
};

/* `operands` starts zeroed, and is to be freed even after a failure. */
bool dot_operands_read(const struct mfmasim_unit *unit, const struct typed_operands *typed,
                       struct dot_operands *operands, struct message *error);

void dot_operands_free(struct dot_operands *operands);

#endif
