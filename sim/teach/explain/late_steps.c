#include "teach/explain/record_reader.h"

static struct quantity group_sum(const struct record_reader *in, int group)
{
    const struct mfmasim_unit *unit = in->unit;
    const struct late_record *late = &in->record->late;
    const int exp = late->group_exp[group], size = unit->block / unit->groups;
    const bool merges = unit_merges(unit);

    if (unit->groups == 1)
        read_alignment(in, "The largest exponent among the products", exp, late->aligned, 0, size,
                       1);
    else if (unit->group_by == GROUP_BY_RUN)
        read_alignment(in, phrase_of("The largest exponent in this run of %d products", size).text,
                       exp, late->aligned, group * size, (group + 1) * size, 1);
    else
        read_alignment(in, "The largest exponent in this group of products", exp, late->aligned,
                       group, unit->block, unit->groups);
    return read_sum(in, merges ? "group" : "sum", merges ? group : SCALAR, late->group_sum[group],
                    exp - unit->align_bits, exp != NO_EXP);
}

static struct quantity late_sum(const struct record_reader *in)
{
    const struct mfmasim_unit *unit = in->unit;
    const struct late_record *late = &in->record->late;
    const int bits = unit->align_bits, groups = unit->groups;

    if (!unit_merges(unit))
        return group_sum(in, 0);
    for (int group = 0; group < groups; group++)
        group_sum(in, group);

    const int lsb = late->sum_exp - unit_merge_bits(unit);
    struct explain_step *step =
        step_begin(in->list, "merge", late->sum_exp,
                   "The largest exponent among the groups is %d. Each keeps %d bits below that, "
                   "down to 2^%d, and is %s.",
                   late->sum_exp, unit_merge_bits(unit), lsb, keep_rule_words(unit->merge_round));

    for (int group = 0; group < groups; group++) {
        const struct dyadic sum = dyadic_of(late->group_sum[group], late->group_exp[group] - bits);

        if (late->group_exp[group] != NO_EXP)
            step_take(step, quantity_rounded(quantity_exact("group", group, sum), lsb,
                                             unit->merge_round));
    }
    return read_sum(in, "sum", SCALAR, late->sum, lsb, step->operands > 0);
}

static struct quantity late_join(const struct record_reader *in, struct quantity sum)
{
    const struct mfmasim_unit *unit = in->unit;
    const struct late_record *late = &in->record->late;
    const int sum_lsb = late->exp - unit->sum_bits, c_lsb = late->exp - unit->c_bits;
    const bool cancelled = dyadic_lead(&sum.value) < late->sum_exp;
    const bool is_cut_off = in->record->events & EVENT_C_CUTOFF;
    const char *whose = "c";

    if (late->exp == late->sum_exp)
        whose = cancelled ? "the products, even though their sum is smaller" : "the products";

    struct explain_step *step = step_begin(
        in->list, "join", late->exp,
        "The sum and c are aligned to 2^%d, the exponent of %s. "
        "Below that, the sum keeps %d bits and c keeps "
        "%d, down to 2^%d. Both are %s.%s",
        late->exp, whose, unit->sum_bits, unit->c_bits, c_lsb, keep_rule_words(unit->merge_round),
        is_cut_off ? " But c is further below than c_cutoff allows, so it is dropped whole." : "");

    if (late->sum_exp != NO_EXP)
        step_take(step, quantity_kept(sum, unit->merge_round, sum_lsb,
                                      dyadic_of(late->kept_sum, sum_lsb)));
    step_take_unless_zero(step, quantity_kept(read_term(in, unit->block),
                                              is_cut_off ? RULE_CUTOFF : unit->merge_round, c_lsb,
                                              dyadic_of(late->kept_c, c_lsb)));
    return read_sum(in, "total", SCALAR, late->total, min_int(sum_lsb, c_lsb), step->operands > 0);
}

struct quantity late_steps(const struct record_reader *in)
{
    const struct mfmasim_unit *unit = in->unit;
    const struct quantity total = late_join(in, late_sum(in));
    const int exp = in->record->normal.exp, lsb = exp - unit->norm_bits;

    step_take(step_begin(in->list, "normalise", exp,
                         "The total is rounded twice. First it keeps %d bits below 2^%d, down to "
                         "2^%d.",
                         unit->norm_bits, exp, lsb),
              total);
    return read_final_round(
        in, step_end(in->list, quantity_rounded(total, lsb, unit->merge_round), false));
}
