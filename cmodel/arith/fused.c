/* fused: align the products and c to one exponent, add, and round (NVIDIA). */
#include "arith/align.h"
#include "arith/family.h"

static void add(const struct mfmasim_unit *unit, struct record *record)
{
    struct fused_record *fused = &record->fused;
    const int count = unit->block + 1, largest = largest_exp(record->term, count, 1);
    const int exp = largest == NO_EXP ? NO_EXP : max_int(largest, unit->exp_floor);
    const int128 total =
        align_and_add(unit, record->term, count, 1, exp, fused->aligned, &record->events);

    fused->exp = exp;
    fused->total = total;
    record->normal = normalise_result(unit, total, exp - unit->align_bits, record->random);
    record->result = round_result(unit, record->special, record->normal, &record->events);
}

SPECIALISED void trace_stages(const struct mfmasim_unit *unit, const struct record *record,
                              struct trace *trace)
{
    const int lsb = record->fused.exp - unit->align_bits;

    trace_guarded_stage(trace, "multiply", record->special);
    trace_products(trace, record->term, unit->block);
    trace_exp(trace, "exp", SCALAR, record->fused.exp);

    trace_guarded_stage(trace, "align", record->special);
    for (int i = 0; i <= unit->block; i++)
        trace_number(trace, "term", i, record->fused.aligned[i], lsb);

    trace_guarded_stage(trace, "sum", record->special);
    trace_sum(trace, "total", SCALAR, record->fused.total, lsb);
    trace_rounding(trace, record);
}

static void trace(const struct mfmasim_unit *unit, const struct record *record, struct trace *trace)
{
    struct trace values = {trace->next, NULL};

    if (trace->layout) {
        trace_stages(unit, record, trace);
    } else { /* a copy of the list that only stores */
        trace_stages(unit, record, &values);
        trace->next = values.next;
    }
}

const struct family_rules fused_rules = {add, trace};
