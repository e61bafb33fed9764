/* exact: add the products and c without error, and round once (CDNA1; f32 and f64). */
#include "arith/family.h"

enum { ACCUMULATOR_SLOTS = 9 }; /* 64 products of f32 span 561 bits */

struct normal add_exactly(const struct mfmasim_unit *unit, const struct term *terms, int count,
                          uint32_t random, struct wide *sum)
{
    int negatives = 0;

    for (int i = 0; i < count; i++)
        negatives += terms[i].negative;
    wide_sum(sum, terms, count);

    struct normal normal = wide_normalise_result(unit, sum, random);

    if (!normal.sig) /* the terms are zeros, or they cancel */
        normal.negative = zero_is_negative(unit, negatives, count);
    return normal;
}

static void add(const struct mfmasim_unit *unit, struct record *record)
{
    record->normal =
        add_exactly(unit, record->term, unit->block + 1, record->random, &record->exact);
    record->result = round_result(unit, record->special, record->normal, &record->events);
}

static void trace_fma(const struct record *record, struct trace *trace)
{
    const struct term *product = &record->term[0], *c = &record->term[1];
    const int coarser = max_int(product->sig ? term_lsb(product) : NO_EXP, term_lsb(c));

    trace_guarded_stage(trace, "multiply", record->special);
    trace_sum(trace, "product", SCALAR, with_sign128(product->sig, product->negative),
              term_lsb(product));
    trace_exp(trace, "product_exp", SCALAR, product->exp);
    trace_guarded_stage(trace, "add", record->special);
    trace_sum(trace, "total", SCALAR, wide_to_odd(&record->exact, coarser - 2), coarser - 2);
}

static void trace_wide(struct trace *trace, const char *name, const struct wide *sum, int lsb)
{
    uint64_t *slot = trace_field(trace, name, SCALAR, FIELD_NUMBER, ACCUMULATOR_SLOTS, lsb);

    for (int i = 0; i < ACCUMULATOR_SLOTS; i++)
        slot[i] = wide_bits(sum, lsb + 64 * i);
}

static void trace_accumulator(const struct mfmasim_unit *unit, const struct record *record,
                              struct trace *trace)
{
    const int product_lsb = format_min_lsb(&unit->a) + format_min_lsb(&unit->b);
    struct wide products;

    wide_sum(&products, record->term, unit->block);
    trace_guarded_stage(trace, "multiply", record->special);
    trace_products(trace, record->term, unit->block);
    trace_guarded_stage(trace, "sum", record->special);
    trace_wide(trace, "sum", &products, product_lsb);
    trace_guarded_stage(trace, "join", record->special);
    trace_wide(trace, "total", &record->exact, min_int(product_lsb, format_min_lsb(&unit->out)));
}

static void trace(const struct mfmasim_unit *unit, const struct record *record, struct trace *trace)
{
    if (unit->block == 1)
        trace_fma(record, trace);
    else
        trace_accumulator(unit, record, trace);
    trace_rounding(trace, record);
}

const struct family_rules exact_rules = {add, trace};
