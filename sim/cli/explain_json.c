#include "cli/explain_json.h"

#include "base/number.h"
#include "base/report.h"
#include "teach/explain/account.h"

static json_t *exact_json(const struct dyadic *value)
{
    char text[DYADIC_HEX_SIZE];

    return json_string(dyadic_hex(value, text));
}

static json_t *quantity_json(const struct quantity *quantity)
{
    json_t *object =
        json_pack("{ss so ss so}", "name", quantity->name, "value", exact_json(&quantity->value),
                  "rule", keep_rule_name(quantity->rule), "kept", exact_json(&quantity->kept));

    if (quantity_is_rounded(quantity))
        json_object_update_new(object, json_pack("{si si si}", "lsb", quantity->lsb, "guard",
                                                 quantity_guard(quantity), "sticky",
                                                 quantity_sticky(quantity)));
    if (quantity->rule == ROUND_SR)
        json_object_update_new(object, json_pack("{sI si}", "random", (json_int_t)quantity->random,
                                                 "random_bits", quantity->random_bits));
    return object;
}

static json_t *step_number(int number)
{
    return number ? json_integer(number) : json_null();
}

static json_t *step_json(const struct explain_step *step)
{
    json_t *operands = json_array();

    for (size_t i = 0; i < step->operands; i++)
        json_array_append_new(operands, quantity_json(&step->operand[i]));
    return json_pack("{so sI ss so so}", "step", step_number(step->number), "block",
                     (json_int_t)step->block + 1, "stage", step->stage, "operands", operands, "sum",
                     step->is_listing ? json_null() : quantity_json(&step->sum));
}

static json_t *patterns_json(const struct format *format, const uint64_t *bits, size_t count)
{
    json_t *list = json_array();

    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_string(bits_text(format, bits[i]).text));
    return list;
}

/* NULL for a unit without scales. */
static json_t *scales_json(const struct explanation *explanation, const uint8_t *side)
{
    json_t *list = side ? json_array() : NULL;

    for (size_t i = 0; side && i < scales_count(explanation->scales, explanation->k); i++)
        json_array_append_new(list, json_string(phrase_of("%02x", side[i]).text));
    return list;
}

static json_t *ulps_json(const struct explanation *explanation)
{
    const struct phrase ulps = dyadic_decimal(&explanation->error, -explanation->ulp, 20);

    return json_double(real_take(&(const char *){ulps.text + (ulps.text[0] == '~')}));
}

static json_t *one_json(const struct explanation *explanation)
{
    const struct mfmasim_unit *unit = explanation->unit;
    const uint64_t d = explanation->c[explanation->blocks];
    json_t *steps = json_array();

    for (size_t i = 0; i < explanation->steps.count; i++)
        json_array_append_new(steps, step_json(&explanation->steps.step[i]));
    return json_pack("{ss so so so* so* ss so ss ss so so so ss}", "unit", unit->name, "a",
                     patterns_json(&unit->a, explanation->a, explanation->k), "b",
                     patterns_json(&unit->b, explanation->b, explanation->k), "scale_a",
                     scales_json(explanation, explanation->scales.a), "scale_b",
                     scales_json(explanation, explanation->scales.b), "c",
                     bits_text(&unit->out, explanation->c[0]).text, "steps", steps, "bits",
                     bits_text(&unit->out, d).text, "value", value_text(&unit->out, d).text,
                     "exact", exact_json(&explanation->exact), "error",
                     exact_json(&explanation->error), "ulps", ulps_json(explanation), "cause",
                     account_of_error(explanation).text);
}

json_t *explanation_json(const struct explanation *first, const struct explanation *second)
{
    json_t *document = one_json(first);

    if (second) {
        int steps[2];
        const struct account parting = account_of_parting(first, second, steps);

        json_object_set_new(document, "vs", one_json(second));
        json_object_set_new(document, "parting",
                            json_pack("{so so ss}", "step", step_number(steps[0]), "vs_step",
                                      step_number(steps[1]), "cause", parting.text));
    }
    return document;
}
