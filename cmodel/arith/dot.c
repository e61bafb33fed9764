#include "arith/dot.h"

#include "arith/family.h"
#include "arith/multiply.h"
#include "arith/promote.h"

static const struct family_rules *const rules[FAMILIES] = {
    [FAMILY_EXACT] = &exact_rules,     [FAMILY_PAIRWISE] = &pairwise_rules,
    [FAMILY_LATE] = &late_rules,       [FAMILY_FUSED] = &fused_rules,
    [FAMILY_INTEGER] = &integer_rules, [FAMILY_FIXED] = &fixed_rules,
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
    record->random = (uint32_t)(block->random & low_bits(unit->random_bits));
    record->fixed.before = block->held;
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
    chain->promoted = false;
    chain->result = chain->c = dot->c;
    chain->events = 0;
    chain->run = 0;
    chain->key = unit_is_stochastic(unit) ? random_key(unit, dot->row, dot->col) : 0;
    if (unit_has_inner(unit)) {
        chain->inner = unit_inner(unit);
        chain->promoter = unit_promoter(unit);
    }
}

/* A row that ends within a run leaves that run open, in case the row grows. */
static void take_into_run(struct chain *chain, bool ends_row)
{
    const struct mfmasim_unit *unit = chain->unit;

    chain->block.c = chain->run ? chain->record.result : 0;
    if (chain->run && unit->family == FAMILY_FIXED) {
        chain->held = chain->record.fixed.after;
        chain->block.held = &chain->held;
    }
    dot_block(&chain->inner, &chain->block, &chain->record);
    chain->run = unit->promote == UNSET ? 1 : (chain->run + unit->block) % unit->promote;
    chain->promoted = ends_row || !chain->run;
    if (!chain->promoted)
        return;
    promote(&chain->promoter, &chain->inner, &chain->record, chain->c,
            (uint32_t)(chain->block.random >> unit->random_bits), &chain->promotion);
    chain->events |= chain->promotion.events;
    chain->result = chain->promotion.result;
    chain->c = chain->run ? chain->c : chain->result;
}

void chain_take(struct chain *chain, struct block block, bool ends_row)
{
    chain->block = block;
    chain->block.c = chain->c;
    if (unit_has_inner(chain->unit))
        take_into_run(chain, ends_row);
    else
        chain->result = chain->c = dot_block(chain->unit, &chain->block, &chain->record);
    chain->events |= chain->record.events;
}

bool chain_next(struct chain *chain)
{
    const struct dot *dot = &chain->dot;
    const size_t size = (size_t)chain->unit->block, length = ordered_length(chain->unit, dot->k);

    if (chain->end == length)
        return false;
    chain->first = chain->end;
    chain->end = min_size(chain->first + size, length);

    struct block block = ordered_block_at(chain->unit, dot, chain->first, 0, &chain->spare);

    if (unit_is_stochastic(chain->unit))
        block.random = block_random(chain->unit, chain->key,
                                    dot->first_block + (uint32_t)(chain->first / size));
    chain_take(chain, block, chain->end == length);
    return true;
}

uint64_t dot_row(const struct mfmasim_unit *unit, const struct dot *dot)
{
    struct chain chain;

    for (chain_start(&chain, unit, dot); chain_next(&chain);)
        continue;
    return chain.result;
}

void dot_promoted_layout(const struct mfmasim_unit *unit, const struct record *record,
                         const struct promotion *promotion, struct layout *layout)
{
    const uint64_t zeros[MAX_BLOCK] = {0};
    uint64_t slots[MAX_SLOTS];
    const struct mfmasim_unit inner = unit_inner(unit);
    struct trace trace = {slots, layout};
    struct record blank;

    if (!record)
        dot_block(&inner, &(struct block){.a = zeros, .b = zeros}, &blank);
    layout->stages = layout->fields = layout->slots = 0;
    rules[unit->family]->trace(&inner, record ? record : &blank, &trace);
    if (unit_has_inner(unit))
        trace_promotion(&trace, unit, record ? record : &blank,
                        promotion ? promotion : &(struct promotion){0});
}

void dot_layout(const struct mfmasim_unit *unit, const struct record *record, struct layout *layout)
{
    dot_promoted_layout(unit, record, NULL, layout);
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

void dot_promoted_checkpoints(const struct mfmasim_unit *inner, const struct record *record,
                              const struct promotion *promotion, uint64_t *slots)
{
    struct trace trace = {0};

    trace.next = slots;
    rules[inner->family]->trace(inner, record, &trace);
    trace_promotion(&trace, inner, record, promotion);
}
