/* pairwise: a tree of ordinary adders, each with its own rounding; c comes last (CDNA2). */
#include "arith/family.h"

/* One `exact` operation, on one term or two. */
static uint64_t step(const struct mfmasim_unit *unit, const struct term *terms, int count,
                     struct wide *sum, struct record *record)
{
    record->special = terms[0].special | terms[count - 1].special;
    record->normal = add_exactly(unit, terms, count, 0, sum);
    return round_result(unit, record->special, record->normal, &record->events);
}

static void add(const struct mfmasim_unit *unit, struct record *record)
{
    const int block = unit->block;
    uint64_t *node = record->pairwise.node;
    struct wide sum;

    for (int i = 0; i < block; i++)
        node[i] = step(unit, &record->term[i], 1, &sum, record);

    for (int i = 0; i < block; i++) {
        const int left = 2 * i;
        const struct term pair[2] = {
            unpack(&unit->out, node[left]),
            i == block - 1 ? record->term[block] : unpack(&unit->out, node[left + 1]),
        };
        const int lsb = max_int(term_lsb(&pair[0]), term_lsb(&pair[1])) - 3;

        node[block + i] = step(unit, pair, 2, &sum, record);
        record->pairwise.total[i] = record->special ? 0 : (int64_t)wide_to_odd(&sum, lsb);
        record->pairwise.total_lsb[i] = lsb;
    }
    record->result = node[2 * block - 1];
}

static void trace_nodes(struct trace *trace, int level, const uint64_t *node, int count)
{
    trace_stage(trace, "round", level);
    for (int i = 0; i < count; i++)
        *trace_field(trace, "node", i, FIELD_PATTERN, 1, 0) = node[i];
}

static void trace(const struct mfmasim_unit *unit, const struct record *record, struct trace *trace)
{
    const struct pairwise_record *tree = &record->pairwise;
    int adder = 0;

    trace_stage(trace, "multiply", SCALAR);
    trace_products(trace, record->term, unit->block);
    trace_nodes(trace, 0, tree->node, unit->block);
    for (int level = 1, count = unit->block / 2; count > 0; level++, count /= 2) {
        trace_stage(trace, "add", level);
        for (int i = 0; i < count; i++)
            trace_number(trace, "total", i, tree->total[adder + i], tree->total_lsb[adder + i]);
        trace_nodes(trace, level, &tree->node[unit->block + adder], count);
        adder += count;
    }
    trace_stage(trace, "join", SCALAR);
    trace_number(trace, "total", SCALAR, tree->total[adder], tree->total_lsb[adder]);
    trace_stage(trace, "round", SCALAR);
}

const struct family_rules pairwise_rules = {add, trace};
