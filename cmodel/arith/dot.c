#include "arith/dot.h"

#include "arith/family.h"
#include "arith/multiply.h"

static const struct family_rules *const rules[FAMILIES] = {
    [FAMILY_EXACT] = &exact_rules, [FAMILY_PAIRWISE] = &pairwise_rules, [FAMILY_LATE] = &late_rules,
    [FAMILY_FUSED] = &fused_rules, [FAMILY_INTEGER] = &integer_rules,
};

static void saturate_float(const struct format *out, struct record *record)
{
    const unsigned special = special_of(out, record->result);
    const uint64_t sign = record->result & out->sign_bit;

    if (special) {
        record->result = special == NOT_A_NUMBER ? 0 : sign | out->largest;
        record->events |= EVENT_SATURATED;
    }
}

uint64_t dot_block(const struct mfmasim_unit *unit, const struct block *block,
                   struct record *record)
{
    multiply_block(unit, block, record);
    rules[unit->family]->add(unit, record);
    if (record->special)
        record->events &= ~(unsigned)EVENTS_OF_FINITE_SUMS;
    if (unit->saturate && unit->out.kind == FORMAT_IEEE)
        saturate_float(&unit->out, record);
    return record->result;
}

void chain_start(struct chain *chain, const struct mfmasim_unit *unit, const struct dot *dot)
{
    chain->unit = unit;
    chain->dot = *dot;
    chain->end = 0;
    chain->events = 0;
    chain->record.result = dot->c;
}

bool chain_next(struct chain *chain)
{
    if (chain->end == chain->dot.k)
        return false;
    chain->first = chain->end;
    chain->end = min_size(chain->first + (size_t)chain->unit->block, chain->dot.k);
    chain->block = block_at(&chain->dot, (size_t)chain->unit->block, chain->first,
                            chain->record.result, &chain->spare);
    dot_block(chain->unit, &chain->block, &chain->record);
    chain->events |= chain->record.events;
    return true;
}

uint64_t dot_row(const struct mfmasim_unit *unit, const struct dot *dot)
{
    struct chain chain;

    for (chain_start(&chain, unit, dot); chain_next(&chain);)
        continue;
    return chain.record.result;
}

void dot_layout(const struct mfmasim_unit *unit, const struct record *record, struct layout *layout)
{
    const uint64_t zeros[MAX_BLOCK] = {0};
    uint64_t slots[MAX_SLOTS];
    struct record blank;

    if (!record)
        dot_block(unit, &(struct block){.a = zeros, .b = zeros}, &blank);
    layout->stages = layout->fields = layout->slots = 0;
    rules[unit->family]->trace(unit, record ? record : &blank, &(struct trace){slots, layout});
}

int dot_latency(const struct mfmasim_unit *unit)
{
    struct layout layout;

    dot_layout(unit, NULL, &layout);
    return layout.stages;
}

void dot_checkpoints(const struct mfmasim_unit *unit, const struct record *record, uint64_t *slots)
{
    rules[unit->family]->trace(unit, record, &(struct trace){slots, NULL});
}
