#include <stdio.h>

#include "teach/explain/record_reader.h"

/* Ends the step that makes a node of the tree. */
static struct quantity end_node(const struct record_reader *in, const char *stage,
                                struct quantity sum, int node, bool notable)
{
    const struct format *out = &in->unit->out;

    return read_rounding(in, stage, sum, max_int(dyadic_lead(&sum.value), format_min_exp(out)),
                         dyadic_of_pattern(out, in->record->pairwise.node[node]), notable);
}

static struct quantity tree_node(const struct record_reader *in, char (*names)[24], int node)
{
    return quantity_exact(names[node], SCALAR,
                          dyadic_of_pattern(&in->unit->out, in->record->pairwise.node[node]));
}

struct quantity pairwise_steps(const struct record_reader *in)
{
    const int block = in->unit->block, bits = unit_out_bits(in->unit);
    char names[2 * MAX_BLOCK][24] = {""}, stage[24];
    bool is_used[2 * MAX_BLOCK] = {false}; /* a product other than zero leads to the node */
    struct quantity made = {0};

    for (int i = 0; i < block; i++) {
        const struct quantity product = read_term(in, i);

        step_take(step_begin(in->list, "round0", NO_EXP,
                             "Each product is rounded to %d fraction bits before it is added.",
                             bits),
                  product);
        made = end_node(in, "round0", product, i, false);
        is_used[i] = !dyadic_is_zero(&product.value);
        snprintf(names[i], sizeof names[i], "%s", made.name);
    }
    for (int i = 0; i < block; i++) {
        const bool last = i == block - 1;
        const struct quantity x = tree_node(in, names, 2 * i);
        const struct quantity y = last ? read_term(in, block) : tree_node(in, names, 2 * i + 1);
        const bool left = is_used[2 * i], right = !last && is_used[2 * i + 1];
        struct quantity sum = quantity_exact("s", i, dyadic_add(&x.value, &y.value));

        /* A value that only passes through an adder keeps its name. */
        if (last || left != right)
            sum = quantity_exact(last ? "total" : left ? x.name : y.name, SCALAR, sum.value);
        is_used[block + i] = left || right;
        if (last)
            snprintf(stage, sizeof stage, "join");
        else
            snprintf(stage, sizeof stage, "add%d",
                     leading_bit((uint128)block) - leading_bit((uint128)(block - 1 - i)));

        struct explain_step *step = step_begin(
            in->list, stage, NO_EXP, "%s + %s, normalised and rounded to %d fraction bits.", x.name,
            y.name, bits);

        step_take(step, x);
        step_take(step, y);
        made = end_node(in, stage, sum, block + i, last || (left && right));
        snprintf(names[block + i], sizeof names[i], "%s", made.name);
    }
    return made;
}
