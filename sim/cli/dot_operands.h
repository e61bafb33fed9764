/* One dot product's operands, as they are typed on the command line. */
#ifndef CLI_DOT_OPERANDS_H
#define CLI_DOT_OPERANDS_H

#include "cli/command.h"
#include "files/vectors.h"

struct typed_operands {
    char *a, *b, *c, *scale_a, *scale_b;
    int as_bits;
};

#define TYPED_OPERAND_OPTIONS(typed)                                                               \
    VALUE_OPTION("a", &(typed).a, "X,...", "decimals, hex floats, inf or nan"),                    \
        VALUE_OPTION("b", &(typed).b, "X,...", "as many as in --a"),                               \
        VALUE_OPTION("c", &(typed).c, "X", "the accumulator (default 0)"),                         \
        VALUE_OPTION("scale-a", &(typed).scale_a, "S,...",                                         \
                     "a power of two for each scale block (default 1)"),                           \
        VALUE_OPTION("scale-b", &(typed).scale_b, "S,...", "the same for --b"),                    \
        FLAG_OPTION("bits", &(typed).as_bits, "the numbers are hex bit patterns")

struct dot_operands {
    struct patterns a, b;
    struct scale_list scale_a, scale_b;
    struct dot dot; /* points into those */
};

/* `operands` starts zeroed, and is to be freed even after a failure. */
bool dot_operands_read(const struct mfmasim_unit *unit, const struct typed_operands *typed,
                       struct dot_operands *operands, struct message *error);

void dot_operands_free(struct dot_operands *operands);

#endif
