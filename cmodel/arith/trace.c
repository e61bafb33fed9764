#include "arith/trace.h"

#include <assert.h>
#include <stdio.h>

void layout_add_stage(struct layout *layout, const char *name, int number)
{
    assert(layout->stages < MAX_STAGES);

    struct stage *stage = &layout->stage[layout->stages++];

    *stage = (struct stage){.field = layout->fields, .slot = layout->slots};
    if (number == SCALAR)
        snprintf(stage->name, sizeof stage->name, "%s", name);
    else
        snprintf(stage->name, sizeof stage->name, "%s%d", name, number);
}

void layout_add_field(struct layout *layout, const struct field *field)
{
    struct stage *stage = &layout->stage[layout->stages - 1];

    assert(layout->slots + field->slots <= MAX_SLOTS);
    layout->field[layout->fields] = *field;
    layout->field[layout->fields++].slot = layout->slots;
    layout->slots += field->slots;
    stage->fields++;
    stage->slots += field->slots;
}

void trace_promotion(struct trace *trace, const struct mfmasim_unit *unit,
                     const struct record *record, const struct promotion *promotion)
{
    if (unit->family != FAMILY_FIXED)
        *trace_field(trace, "acc", SCALAR, FIELD_PATTERN, 1, 0) = record->result;
    trace_guarded_stage(trace, "promote_add", promotion->special);
    *trace_field(trace, "c", SCALAR, FIELD_PATTERN, 1, 0) = promotion->c_pattern;
    trace_normal(trace, "promote_norm", promotion->special, &promotion->normal);
    trace_stage(trace, "promote_round", SCALAR);
}
