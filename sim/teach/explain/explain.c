#include "teach/explain/explain.h"

#include "teach/explain/account.h"
#include "teach/explain/families.h"
#include "teach/explain/grid.h"
#include "teach/explain/inputs.h"
#include "teach/explain/prose.h"

enum { RESULT_DIGITS = 25 };

static void write_draw(FILE *out, const struct quantity *sum)
{
    const int bits = sum->random_bits;
    const bool carries = dyadic_exceeds(&sum->kept, &sum->value);
    char dropped[33] = "", random[33] = "";

    for (int i = 0; i < bits; i++) {
        dropped[i] = "01"[dyadic_bit(&sum->value, sum->lsb - 1 - i)];
        random[i] = "01"[sum->random >> (bits - 1 - i) & 1];
    }
    prose_write(
        out, PAGE_INDENT, PAGE_INDENT,
        "The value is rounded stochastically. The dropped bits start with %s, and the random "
        "bits are %s. Their sum %s.",
        dropped, random,
        carries ? "carries, so the kept bits go up by one"
                : "does not carry, so the kept bits stay as they are");
}

static void write_decision(FILE *out, const struct quantity *sum)
{
    const bool guard = quantity_guard(sum), sticky = quantity_sticky(sum);
    const char *dropped = "less than half";

    if (!guard && !sticky) {
        prose_write(out, PAGE_INDENT, PAGE_INDENT, "Guard 0, sticky 0: nothing is dropped.");
        return;
    }
    if (sum->rule == ROUND_SR) {
        write_draw(out, sum);
        return;
    }
    if (guard)
        dropped = sticky ? "more than half" : "exactly half";
    prose_write(out, PAGE_INDENT, PAGE_INDENT,
                "Last bit %d, guard %d, sticky %d: the dropped bits are %s of the last place. The "
                "value is %s, so %s.",
                dyadic_bit(&sum->value, sum->lsb), guard, sticky, dropped,
                keep_rule_words(sum->rule),
                dyadic_exceeds(&sum->kept, &sum->value) ? "the kept bits go up by one"
                                                        : "the kept bits stay as they are");
}

static unsigned write_step(FILE *out, const struct explanation *explanation,
                           const struct explain_step *step)
{
    if (step->is_inputs && explanation->blocks > 1)
        fprintf(out, "\nBlock %zu of %zu%s\n", step->block + 1, explanation->blocks,
                step->block && !unit_has_inner(explanation->unit) ? ", whose c is the result so far"
                                                                  : "");
    fputc('\n', out);
    prose_write(out, 0, PAGE_INDENT, "%d. %s: %s", step->number, step->stage, step->words);
    if (step->is_inputs)
        return inputs_write(out, explanation, step);

    const bool is_zero = !step->is_listing && dyadic_is_zero(&step->sum.value);

    if (is_zero && step->operands == 1 && dyadic_is_zero(&step->operand[0].value) &&
        step->operand[0].rule == RULE_EXACT)
        return 0;

    struct explain_step drawn = *step;

    if (is_zero) /* it has no leading one to round from */
        drawn.sum.rule = RULE_EXACT;

    const unsigned signs = grid_write(out, &drawn);

    if (quantity_is_rounded(&drawn.sum))
        write_decision(out, &drawn.sum);
    return signs;
}

static void write_legend(FILE *out, unsigned signs)
{
    if (!signs)
        return;
    fputc('\n', out);
    prose_write(out, 0, 0, "Key:%s%s%s",
                signs & SIGN_CUT ? " | follows the last bit kept, and x marks a dropped bit." : "",
                signs & SIGN_FOLDED_ZEROS ? " A : stands for a run of zeros." : "",
                signs & SIGN_FOLDED_BITS ? " A * stands for bits that are not all zero." : "");
}

static void write_result(FILE *out, const struct explanation *explanation)
{
    fprintf(out, "%s (0x%s)", dyadic_decimal(&explanation->result, 0, RESULT_DIGITS).text,
            pattern_hex(&explanation->unit->out, explanation->c[explanation->blocks]).text);
}

static void write_verdict(FILE *out, const struct explanation *explanation)
{
    const struct dyadic *error = &explanation->error;
    const int whole_digits = (dyadic_lead(error) - explanation->ulp + 1) * 3 / 10 + 1;
    const int ulp_digits = whole_digits > 10 ? 3 : max_int(whole_digits, 3);

    fputs("\nresult  ", out);
    write_result(out, explanation);
    fprintf(out, "\nexact   %s\n", dyadic_decimal(&explanation->exact, 0, RESULT_DIGITS).text);
    fprintf(out, "error   %s", dyadic_brief(error).text);
    if (dyadic_lead(error) != NO_EXP && explanation->unit->out.kind != FORMAT_INTEGER)
        fprintf(out, ", or %s ulps (an ulp of the exact answer is 2^%d)",
                dyadic_decimal(error, -explanation->ulp, ulp_digits).text, explanation->ulp);
    fputc('\n', out);
    prose_write(out, 0, 0, "%s", account_of_error(explanation).text);
}

static void write_inner(FILE *out, const struct mfmasim_unit *unit)
{
    const struct bit_span span = unit_register(unit);
    const struct phrase kind = unit->family == FAMILY_FIXED
                                   ? phrase_of("a register of %d bits", span.msb - span.lsb + 1)
                                   : phrase_of("a number in %s", unit_inner(unit).out.name);
    const struct phrase when = unit->promote == UNSET
                                   ? phrase_of("at the end")
                                   : phrase_of("every %d products and at the end", unit->promote);

    prose_write(out, 0, 0,
                "In a block, the inner accumulator acc takes the place of c. It is %s that starts "
                "from zero, and is added to c %s.",
                kind.text, when.text);
}

static void write_operand_keys(FILE *out, const struct mfmasim_unit *unit)
{
    if (unit_is_scaled(unit))
        prose_write(out, 0, 0,
                    "Each %d products share a scale of a and a scale of b, sa and sb. These move "
                    "the products' exponents and round nothing. c is not scaled.",
                    unit->scale_block);
    if (unit->widen)
        prose_write(out, 0, 0,
                    "a and b are first widened to f16. That keeps their values, but can make a "
                    "subnormal normal, with a lower exponent.");
    if (unit->order == ORDER_PAIRS)
        prose_write(out, 0, 0,
                    "The row is filled up with zeros to a multiple of %d products. Of each %d, "
                    "products 0, 1, 4, 5 and so on come first, and then 2, 3, 6, 7 and so on.",
                    PAIRS_SPAN, PAIRS_SPAN);
}

static void write_explanation(FILE *out, const struct explanation *explanation)
{
    const struct step_list *steps = &explanation->steps;
    unsigned signs = 0;

    prose_write(out, 0, 0, "%s %s.", explanation->unit->name, family_summary(explanation->unit));
    write_operand_keys(out, explanation->unit);
    if (unit_has_inner(explanation->unit))
        write_inner(out, explanation->unit);
    for (size_t i = 0; i < steps->count; i++) {
        if (steps->step[i].number)
            signs |= write_step(out, explanation, &steps->step[i]);
    }
    write_legend(out, signs);
    write_verdict(out, explanation);
}

static void write_rule(FILE *out)
{
    fputc('\n', out);
    for (int i = 0; i < PAGE_COLUMNS; i++)
        fputc('=', out);
    fputc('\n', out);
}

static void write_comparison(FILE *out, const struct explanation *first,
                             const struct explanation *second)
{
    int steps[2];

    write_rule(out);
    write_explanation(out, second);
    write_rule(out);
    prose_write(out, 0, 0, "%s gives %s, and %s gives %s.", first->unit->name,
                dyadic_decimal(&first->result, 0, RESULT_DIGITS).text, second->unit->name,
                dyadic_decimal(&second->result, 0, RESULT_DIGITS).text);
    prose_write(out, 0, 0, "%s", account_of_parting(first, second, steps).text);
}

void explanation_write(FILE *out, const struct explanation *first, const struct explanation *second)
{
    write_explanation(out, first);
    if (second)
        write_comparison(out, first, second);
}

bool explain_write(FILE *out, const struct mfmasim_unit *unit, const struct dot *dot,
                   struct message *error)
{
    struct explanation *explanation = explanation_create(unit, unit, dot, error);

    if (!explanation)
        return false;
    write_explanation(out, explanation);
    explanation_destroy(explanation);
    return true;
}
