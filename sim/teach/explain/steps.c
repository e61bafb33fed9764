#include "teach/explain/steps.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *name, *words;
} rules[RULES] = {
    [ROUND_RNE] = {NULL, "rounded to nearest (ties to even)"},
    [ROUND_RNA] = {NULL, "rounded to nearest (ties away from zero)"},
    [ROUND_RZ] = {NULL, "rounded toward zero"},
    [ROUND_RD] = {NULL, "rounded down (toward minus infinity)"},
    [ROUND_RU] = {NULL, "rounded up (toward plus infinity)"},
    [ROUND_RO] = {NULL, "rounded to odd"},
    [ROUND_SR] = {NULL, "rounded stochastically"},
    [RULE_EXACT] = {"exact", "kept"},
    [RULE_INPUT] = {"input", "reduced by truncating or flushing an input"},
    [RULE_CUTOFF] = {"cutoff", "dropped as too small"},
    [RULE_FLUSH] = {"flush", "flushed"},
    [RULE_OVERFLOW] = {"overflow", "too large, and overflowed"},
    [RULE_SATURATE] = {"saturate", "saturated"},
    [RULE_WRAP] = {"wrap", "wrapped around"},
    [RULE_FAMILY] = {"family", "changed by the stages before it"},
};

const char *keep_rule_name(int rule)
{
    return rule < RULE_EXACT ? rounding_names[rule] : rules[rule].name;
}

const char *keep_rule_words(int rule)
{
    return rules[rule].words;
}

struct quantity quantity_exact(const char *name, int index, struct dyadic value)
{
    struct quantity quantity = {.value = value, .kept = value, .rule = RULE_EXACT};

    if (index < 0)
        snprintf(quantity.name, sizeof quantity.name, "%s", name);
    else
        snprintf(quantity.name, sizeof quantity.name, "%s%d", name, index);
    return quantity;
}

struct quantity quantity_kept(struct quantity quantity, int rule, int lsb, struct dyadic kept)
{
    quantity.rule = rule;
    quantity.lsb = lsb;
    quantity.kept = kept;
    return quantity;
}

/* Makes room for one more item. The capacity is the next power of two. */
static void *with_room(void *items, size_t count, size_t size)
{
    if (count & (count - 1))
        return items;

    void *larger = realloc(items, (count ? 2 * count : 1) * size);

    if (!larger)
        abort();
    return larger;
}

struct explain_step *step_begin(struct step_list *list, const char *stage, int exp,
                                const char *words, ...)
{
    list->step = with_room(list->step, list->count, sizeof *list->step);

    struct explain_step *step = &list->step[list->count++];
    va_list arguments;

    *step = (struct explain_step){.block = list->block, .exp = exp};
    snprintf(step->stage, sizeof step->stage, "%s", stage);
    va_start(arguments, words);
    vsnprintf(step->words, sizeof step->words, words, arguments);
    va_end(arguments);
    return step;
}

void step_take(struct explain_step *step, struct quantity operand)
{
    step->operand = with_room(step->operand, step->operands, sizeof operand);
    step->operand[step->operands++] = operand;
}

struct quantity step_end(struct step_list *list, struct quantity sum, bool notable)
{
    struct explain_step *step = &list->step[list->count - 1];

    step->sum = sum;
    for (size_t i = 0; i <= step->operands; i++)
        notable |= quantity_changed(step_quantity(step, i));
    if (notable)
        step->number = ++list->shown;
    return quantity_exact(sum.name, -1, sum.kept);
}

void step_list_free(struct step_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->step[i].operand);
    free(list->step);
}
