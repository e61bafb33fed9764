#include "teach/explain/families.h"

#include "teach/explain/record_reader.h"

static unsigned block_special(const struct record_reader *in)
{
    return in->unit->family == FAMILY_FIXED ? in->record->fixed.after.special : in->record->special;
}

/* For a block that has one. */
static struct quantity special_steps(const struct record_reader *in)
{
    const struct record *record = in->record;
    const int max_exp = format_max_exp(&in->unit->out);
    struct explain_step *step =
        step_begin(in->list, "multiply", NO_EXP,
                   "%sInfinity or NaN decides the result, whatever the finite terms are. "
                   "Infinities of both signs give NaN.",
                   record->events & EVENT_PRODUCT_OVERFLOW
                       ? "A product too large for the result's format becomes infinite. "
                       : "");

    for (int i = 0; i <= in->unit->block; i++) {
        const struct quantity term = read_term(in, i);

        if (i >= in->products && i < in->unit->block)
            continue;
        if (term.value.special)
            step_take(step, term);
        else if (record->events & EVENT_PRODUCT_OVERFLOW && dyadic_lead(&term.value) > max_exp)
            step_take(step, quantity_kept(term, RULE_OVERFLOW, 0,
                                          dyadic_of_special(signed_infinity(term.value.negative))));
    }
    return step_end(in->list, quantity_exact("total", SCALAR, dyadic_of_special(block_special(in))),
                    true);
}

static struct quantity exact_steps(const struct record_reader *in)
{
    struct explain_step *step = step_begin(in->list, in->unit->block == 1 ? "add" : "join", NO_EXP,
                                           "The adder is wide enough for every bit of every term.");

    read_all_terms(in, step);

    const struct dyadic total = dyadic_of_wide(in->record->exact);

    return read_final_round(
        in, step_end(in->list, quantity_exact("total", SCALAR, total), step->operands > 1));
}

static struct quantity integer_steps(const struct record_reader *in)
{
    const struct mfmasim_unit *unit = in->unit;

    read_all_terms(in, step_begin(in->list, "sum", NO_EXP, "The terms are added exactly."));

    const struct quantity total = read_sum(in, "total", SCALAR, in->record->integer, 0, true);

    step_take(step_begin(in->list, "wrap", NO_EXP, "The total does not fit %s, so %s.",
                         unit->out.name,
                         unit->saturate ? "the nearest number that does takes its place"
                                        : "only the low bits of its two's complement are kept"),
              total);
    return step_end(in->list,
                    quantity_kept(total, unit->saturate ? RULE_SATURATE : RULE_WRAP, 0,
                                  dyadic_of_pattern(&unit->out, in->record->result)),
                    false);
}

static struct quantity fused_steps(const struct record_reader *in)
{
    const struct fused_record *fused = &in->record->fused;

    read_alignment(in,
                   fused->exp == in->unit->exp_floor
                       ? "The lowest exponent that terms are aligned to"
                       : "The largest exponent among the terms",
                   fused->exp, fused->aligned, 0, in->unit->block + 1, 1);
    return read_final_round(in, read_sum(in, "total", SCALAR, fused->total,
                                         fused->exp - in->unit->align_bits, fused->exp != NO_EXP));
}

static const struct {
    struct quantity (*steps)(const struct record_reader *in);
    const char *summary;
} families[FAMILIES] = {
    [FAMILY_EXACT] = {exact_steps, "adds the products and c exactly, and rounds once"},
    [FAMILY_PAIRWISE] = {pairwise_steps, "adds the products in pairs, then c, and rounds each sum"},
    [FAMILY_LATE] = {late_steps, "aligns and adds the products first; c joins afterwards"},
    [FAMILY_FUSED] = {fused_steps, "aligns the products and c together, adds them, and rounds"},
    [FAMILY_INTEGER] = {integer_steps, "adds the products and c as integers"},
    [FAMILY_FIXED] = {fixed_steps, "adds the products into a fixed-point register"},
};

const char *family_summary(const struct mfmasim_unit *unit)
{
    const char *summary = families[unit->family].summary;

    return summary ? summary : "adds the products and c in the stages below";
}

void family_steps(struct step_list *list, const struct chain *chain)
{
    const struct mfmasim_unit *unit = chain_block_unit(chain);
    const struct record *record = &chain->record;
    const struct record_reader in = {list, unit, record, unit_has_inner(chain->unit) ? "acc" : "c",
                                     (int)(chain->end - chain->first)};
    struct quantity (*steps)(const struct record_reader *) = families[unit->family].steps;

    if (!steps)
        steps = traced_steps;
    if (block_special(&in) && unit->family != FAMILY_PAIRWISE) /* a tree has specials of its own */
        steps = special_steps;

    const struct quantity total = steps(&in);

    if (total.value.special && unit->saturate)
        read_replacement(&in, "round", total, RULE_SATURATE,
                         dyadic_of_pattern(&unit->out, record->result));
}
