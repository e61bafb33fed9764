#include "teach/explain/record_reader.h"
#include "arith/block.h"

struct dyadic dyadic_of_held(const struct held *held)
{
    if (!held)
        return (struct dyadic){0};
    return held->special ? dyadic_of_special(held->special) : dyadic_of_wide(held->sum);
}

struct quantity read_term(const struct record_reader *in, int i)
{
    const struct dyadic value = dyadic_of_term(&in->record->term[i]);

    if (i == in->unit->block)
        return quantity_exact(
            in->addend, SCALAR,
            in->unit->family == FAMILY_FIXED ? dyadic_of_held(in->record->fixed.before) : value);

    const size_t place = in->list->block * (size_t)in->unit->block + (size_t)i;

    return quantity_exact("p", (int)ordered_product(in->unit, place), value);
}

void step_take_unless_zero(struct explain_step *step, struct quantity operand)
{
    if (!dyadic_is_zero(&operand.value))
        step_take(step, operand);
}

struct dyadic read_all_terms(const struct record_reader *in, struct explain_step *step)
{
    struct dyadic sum = {0};

    for (int i = 0; i <= in->unit->block; i++) {
        const struct quantity term = read_term(in, i);

        step_take_unless_zero(step, term);
        sum = dyadic_add(&sum, &term.value);
    }
    return sum;
}

struct quantity read_sum(const struct record_reader *in, const char *name, int index, int128 value,
                         int lsb, bool notable)
{
    return step_end(in->list, quantity_exact(name, index, dyadic_of(value, lsb)), notable);
}

struct quantity quantity_rounded(struct quantity quantity, int lsb, int mode)
{
    return quantity_kept(quantity, mode, lsb, dyadic_round(&quantity.value, lsb, mode));
}

struct quantity read_replacement(const struct record_reader *in, const char *stage,
                                 struct quantity quantity, int rule, struct dyadic kept)
{
    const struct format *out = &in->unit->out;
    struct explain_step *step;

    if (rule == RULE_FLUSH)
        step = step_begin(in->list, stage, NO_EXP,
                          "%s is below 2^%d, so it is subnormal, and this unit flushes it to zero.",
                          quantity.name, format_min_exp(out));
    else if (rule == RULE_OVERFLOW)
        step =
            step_begin(in->list, stage, NO_EXP, "%s is 2^%d or more in size, which overflows %s.%s",
                       quantity.name, format_max_exp(out) + 1, out->name,
                       kept.special ? "" : " Rounding toward zero stops at the largest number.");
    else
        step = step_begin(in->list, stage, NO_EXP,
                          "This unit saturates: infinity becomes the largest number, and NaN 0.");
    step_take(step, quantity);
    return step_end(in->list, quantity_kept(quantity, rule, 0, kept), true);
}

struct quantity read_rounding(const struct record_reader *in, const char *stage,
                              struct quantity sum, int exp, struct dyadic packed, bool notable)
{
    const struct mfmasim_unit *unit = in->unit;
    const int lsb = exp - unit_out_bits(unit);

    if (sum.value.special)
        return step_end(in->list, sum, notable);

    if (unit->round == ROUND_SR) {
        sum.random = in->record->random;
        sum.random_bits = unit->random_bits;
    }

    const int outward = sum.value.negative ? ROUND_RD : ROUND_RU;
    const int drawn = in->record->normal.goes_up ? outward : ROUND_RZ;
    const struct quantity rounded =
        quantity_kept(sum, unit->round, lsb,
                      dyadic_round(&sum.value, lsb, unit->round == ROUND_SR ? drawn : unit->round));
    const bool overflows =
        packed.special || dyadic_lead(&rounded.value) > format_max_exp(&unit->out);

    if (!overflows && !(unit->flush && dyadic_is_zero(&packed)))
        return step_end(in->list, quantity_kept(sum, unit->round, lsb, packed), notable);

    const struct quantity before = step_end(in->list, rounded, notable);

    if (dyadic_is_zero(&before.value))
        return before;
    return read_replacement(in, stage, before, overflows ? RULE_OVERFLOW : RULE_FLUSH, packed);
}

struct quantity read_final_round(const struct record_reader *in, struct quantity total)
{
    const struct mfmasim_unit *unit = in->unit;
    const struct normal *normal = &in->record->normal;
    const int bits = unit_out_bits(unit);
    struct dyadic packed = dyadic_of_pattern(&unit->out, in->record->result);
    struct explain_step *step;

    if (in->record->events & EVENT_SATURATED)
        packed = dyadic_of_special(signed_infinity(normal->negative));
    if (dyadic_is_zero(&total.value))
        step = step_begin(in->list, "round", NO_EXP, "The total is zero, so it needs no rounding.");
    else if (dyadic_lead(&total.value) < normal->exp)
        step = step_begin(in->list, "round", normal->exp,
                          "The total is below 2^%d, so it is subnormal in %s and is not "
                          "normalised. The result keeps %d bits below that, down to 2^%d.",
                          normal->exp, unit->out.name, bits, normal->exp - bits);
    else
        step = step_begin(in->list, "round", normal->exp,
                          "Normalising finds the leading one at 2^%d. The result keeps %d bits "
                          "below that, down to 2^%d.",
                          normal->exp, bits, normal->exp - bits);
    step_take(step, total);
    return read_rounding(in, "round", total, normal->exp, packed, true);
}

void read_alignment(const struct record_reader *in, const char *reference, int exp,
                    const int64_t *aligned, int first, int end, int stride)
{
    const struct mfmasim_unit *unit = in->unit;
    const int lsb = exp - unit->align_bits;
    struct explain_step *step =
        step_begin(in->list, "align", exp,
                   "%s is %d. Each term keeps %d bits below that, down to 2^%d, and is %s.",
                   reference, exp, unit->align_bits, lsb, keep_rule_words(unit->align_round));

    for (int i = first; i < end; i += stride)
        step_take_unless_zero(step, quantity_kept(read_term(in, i), unit->align_round, lsb,
                                                  dyadic_of(aligned[i], lsb)));
}
