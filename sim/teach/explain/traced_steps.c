#include "arith/dot.h"
#include "teach/explain/record_reader.h"

static void list_stage(const struct record_reader *in, const struct layout *layout,
                       const struct stage *stage, const uint64_t *slots)
{
    struct explain_step *step =
        step_begin(in->list, stage->name, NO_EXP, "This stage's registers hold:");

    step->is_listing = true;
    for (int i = 0; i < stage->fields; i++) {
        const struct field *field = &layout->field[stage->field + i];
        const uint64_t *slot = &slots[field->slot];

        if (field->kind == FIELD_NUMBER)
            step_take_unless_zero(
                step,
                quantity_exact(field->name, field->index,
                               dyadic_of_wide(wide_of_words(slot, field->slots, field->lsb))));
        else if (field->kind == FIELD_PATTERN)
            step_take_unless_zero(step, quantity_exact(field->name, field->index,
                                                       dyadic_of_pattern(&in->unit->out, *slot)));
    }
    step_end(in->list, quantity_exact("", SCALAR, (struct dyadic){0}), step->operands > 0);
}

struct quantity traced_steps(const struct record_reader *in)
{
    const struct normal *normal = &in->record->normal;
    uint64_t slots[MAX_SLOTS];
    struct layout layout;

    dot_layout(in->unit, in->record, &layout);
    dot_checkpoints(in->unit, in->record, slots);
    for (int i = 0; i < layout.stages - 2; i++)
        list_stage(in, &layout, &layout.stage[i], slots);

    const struct dyadic exact = read_all_terms(
        in, step_begin(in->list, "normalise", NO_EXP,
                       "The exact sum of the terms, and what the stages so far have made of it."));
    const struct dyadic kept =
        dyadic_of(with_sign(normal->sig, normal->negative), normal->exp - normal->frac);

    return read_final_round(
        in, step_end(in->list,
                     quantity_kept(quantity_exact("total", SCALAR, exact), RULE_FAMILY, 0, kept),
                     true));
}
