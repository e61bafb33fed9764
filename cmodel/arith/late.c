/* late: align and add the products first, and let c join afterwards (CDNA3, CDNA4).
 * The functions follow the five steps of docs/arithmetic.md. */
#include "arith/align.h"
#include "arith/family.h"

static void overflow_products(const struct mfmasim_unit *unit, struct record *record)
{
    const int max_exp = format_max_exp(&unit->out);

    if (unit_is_scaled(unit) || format_max_exp(&unit->a) + format_max_exp(&unit->b) < max_exp)
        return;

    for (int i = 0; i < unit->block; i++) {
        const struct term *product = &record->term[i];

        if (product->exp >= max_exp && product->sig && term_lead(product) > max_exp) {
            record->special |= signed_infinity(product->negative);
            record->events |= EVENT_PRODUCT_OVERFLOW;
        }
    }
}

SPECIALISED void sum_group(const struct mfmasim_unit *unit, struct record *record, int group)
{
    struct late_record *late = &record->late;
    const bool runs = unit->group_by == GROUP_BY_RUN;
    const int span = runs ? unit->block / unit->groups : unit->block - group;
    const int first = runs ? group * span : group, stride = runs ? 1 : unit->groups;

    late->group_exp[group] = largest_exp(&record->term[first], span, stride);
    late->group_sum[group] =
        align_and_add(unit, &record->term[first], span, stride, late->group_exp[group],
                      &late->aligned[first], &record->events);
}

/* The exponent stays even where the sum cancels, so a cancelled sum still costs c its low bits. */
static void merge_groups(const struct mfmasim_unit *unit, struct late_record *late, bool *lost)
{
    const int extra_bits = unit_merge_bits(unit) - unit->align_bits;

    late->sum_exp = late->group_exp[0];
    for (int group = 1; group < unit->groups; group++)
        late->sum_exp = max_int(late->sum_exp, late->group_exp[group]);
    late->sum = 0;
    for (int group = 0; group < unit->groups; group++)
        late->sum +=
            keep_sum(late->group_sum[group], late->group_exp[group] - late->sum_exp + extra_bits,
                     unit->merge_round, lost);
}

static int total_bits(const struct mfmasim_unit *unit)
{
    return max_int(unit->sum_bits, unit->c_bits);
}

/* Unlike a zero product, a zero c has an exponent. */
static void join_c(const struct mfmasim_unit *unit, struct record *record, bool *lost)
{
    struct late_record *late = &record->late;
    const struct term *c = &record->term[unit->block];
    const int exp = max_int(late->sum_exp, c->exp);
    const bool cut = unit->c_cutoff != UNSET && exp - c->exp > unit->c_cutoff;
    const int sum_shift = (late->sum_exp - unit_merge_bits(unit)) - (exp - unit->sum_bits);
    const struct kept kept_c = keep(cut ? 0 : (uint64_t)c->sig, c->negative,
                                    term_lsb(c) - (exp - unit->c_bits), unit->merge_round);

    late->exp = exp;
    late->kept_sum = keep_sum(late->sum, sum_shift, unit->merge_round, lost);
    late->kept_c = with_sign(kept_c.magnitude, c->negative);
    late->total = late->kept_sum * (INT64_C(1) << (total_bits(unit) - unit->sum_bits)) +
                  late->kept_c * (INT64_C(1) << (total_bits(unit) - unit->c_bits));
    *lost |= kept_c.dropped != 0;
    record->events |= event_if(cut & (c->sig != 0), EVENT_C_CUTOFF);
}

static void round_twice(const struct mfmasim_unit *unit, struct record *record, bool *lost)
{
    const struct late_record *late = &record->late;
    const struct normal normal =
        normalise(&unit->out, late->total, late->exp - total_bits(unit), unit->norm_bits);
    const struct kept kept =
        keep(normal.sig, normal.negative, unit->norm_bits - normal.frac, unit->merge_round);
    const struct normal shortened = {
        kept.magnitude, normal.exp, (short)unit->norm_bits, normal.negative,
        unit->round == ROUND_SR && draw_goes_up(unit, kept.magnitude, -unit->norm_bits,
                                                -unit_out_bits(unit), record->random)};
    const uint64_t result = round_result(unit, record->special, shortened, &record->events);

    *lost |= kept.dropped != 0;
    record->normal = normal;
    record->result = result == unit->out.sign_bit ? 0 : result; /* never -0 */
}

static void add(const struct mfmasim_unit *restrict unit, struct record *restrict record)
{
    bool lost = false;

    overflow_products(unit, record);
    if (unit_merges(unit)) {
        for (int group = 0; group < unit->groups; group++)
            sum_group(unit, record, group);
        merge_groups(unit, &record->late, &lost);
    } else {
        sum_group(unit, record, 0);
        record->late.sum_exp = record->late.group_exp[0];
        record->late.sum = record->late.group_sum[0];
    }
    join_c(unit, record, &lost);
    round_twice(unit, record, &lost);
    record->events |= event_if(lost, EVENT_MERGE_LOSS);
}

SPECIALISED void trace_stages(const struct mfmasim_unit *unit, const struct record *record,
                              struct trace *trace)
{
    const struct late_record *late = &record->late;
    const int bits = unit->align_bits;

    trace_guarded_stage(trace, "multiply", record->input_special);
    trace_products(trace, record->term, unit->block);
    for (int group = 0; group < unit->groups; group++)
        trace_exp(trace, "group_exp", group, late->group_exp[group]);

    trace_guarded_stage(trace, "align", record->special);
    for (int i = 0; i < unit->block; i++)
        trace_number(trace, "term", i, late->aligned[i],
                     late->group_exp[unit_group_of(unit, i)] - bits);

    trace_guarded_stage(trace, "sum", record->special);
    for (int group = 0; group < unit->groups; group++)
        trace_sum(trace, "group_sum", group, late->group_sum[group], late->group_exp[group] - bits);

    if (unit->groups > 1) { /* a lone group is cut to merge_bits on its way into the join */
        trace_guarded_stage(trace, "merge", record->special);
        trace_sum(trace, "sum", SCALAR, late->sum, late->sum_exp - unit_merge_bits(unit));
    }

    trace_guarded_stage(trace, "join", record->special);
    trace_exp(trace, "exp", SCALAR, late->exp);
    trace_sum(trace, "total", SCALAR, late->total, late->exp - total_bits(unit));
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

const struct family_rules late_rules = {add, trace};
