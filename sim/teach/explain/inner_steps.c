/* The steps of an inner accumulator: the `fixed` family's register, and any promotion. */
#include "teach/explain/families.h"
#include "teach/explain/record_reader.h"

static struct quantity add_to_register(const struct record_reader *in, int lsb)
{
    const struct mfmasim_unit *unit = in->unit;
    const struct quantity before = read_term(in, unit->block);
    const struct dyadic products = dyadic_of_wide(in->record->fixed.sum);
    struct explain_step *step =
        step_begin(in->list, "accumulate", NO_EXP,
                   "The register's last bit is 2^%d. Each product is %s to a multiple of that, and "
                   "is then added to the register exactly.",
                   lsb, keep_rule_words(unit->align_round));

    for (int i = 0; i < unit->block; i++) {
        const struct quantity product = read_term(in, i);
        const bool fits = dyadic_trail(&product.value) >= lsb;

        step_take_unless_zero(step,
                              fits ? product : quantity_rounded(product, lsb, unit->align_round));
    }
    step_take_unless_zero(step, before);
    return step_end(in->list, quantity_exact("acc", SCALAR, dyadic_add(&products, &before.value)),
                    step->operands > 0);
}

struct quantity fixed_steps(const struct record_reader *in)
{
    const struct bit_span span = unit_register(in->unit);
    const struct quantity sum = add_to_register(in, span.lsb);
    const bool clamps = in->unit->acc_clamp;

    if (!(in->record->events & EVENT_OVERFLOW))
        return sum;
    step_take(step_begin(in->list, "accumulate", NO_EXP,
                         "The register holds values from -2^%d to below 2^%d. The sum does not "
                         "fit, so %s.",
                         span.msb, span.msb,
                         clamps ? "the nearer end of that range takes its place"
                                : "only the low bits of its two's complement are kept"),
              sum);
    return step_end(in->list,
                    quantity_kept(sum, clamps ? RULE_SATURATE : RULE_WRAP, 0,
                                  dyadic_of_held(&in->record->fixed.after)),
                    true);
}

void promotion_steps(struct step_list *list, const struct chain *chain)
{
    const struct promotion *promotion = &chain->promotion;
    const struct record rounding = {
        .random = promotion->random, .normal = promotion->normal, .result = promotion->result};
    const struct record_reader in = {list, &chain->promoter, &rounding};
    const struct dyadic inner = chain->unit->family == FAMILY_FIXED
                                    ? dyadic_of_held(&chain->record.fixed.after)
                                    : dyadic_of_pattern(&chain->inner.out, chain->record.result);
    const struct dyadic sum = promotion->special ? dyadic_of_special(promotion->special)
                                                 : dyadic_of_wide(promotion->total);
    const bool ends_row = chain->end == ordered_length(chain->unit, chain->dot.k);
    struct explain_step *step = step_begin(
        list, "promote", NO_EXP, "The %s ends, so the inner accumulator is added to c exactly.%s",
        ends_row ? "row" : "run", ends_row ? "" : " The next run starts from zero.");

    step_take(step, quantity_exact("c", SCALAR, dyadic_of_term(&promotion->c)));
    step_take(step, quantity_exact("acc", SCALAR, inner));

    const struct quantity total = step_end(list, quantity_exact("total", SCALAR, sum), true);

    if (!promotion->special)
        read_final_round(&in, total);
}
