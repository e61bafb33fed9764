/* The steps of a dot product, in one form for every family: each operand is kept by its rule, what
 * is kept is added exactly, and the sum is kept by its own rule. */
#ifndef EXPLAIN_STEPS_H
#define EXPLAIN_STEPS_H

#include "teach/explain/dyadic.h"

/* Why a value changes. Below RULE_EXACT are the rounding modes. */
enum keep_rule {
    RULE_EXACT = ROUND_SR + 1,
    RULE_INPUT, /* a factor or c was truncated or flushed as it was read */
    RULE_CUTOFF,
    RULE_FLUSH,
    RULE_OVERFLOW,
    RULE_SATURATE,
    RULE_WRAP,
    RULE_FAMILY, /* whatever a family without steps of its own does */
    RULES,
};

/* The rule's name in JSON, and what it does to a value: "rounded down". */
const char *keep_rule_name(int rule);
const char *keep_rule_words(int rule);

struct quantity {
    char name[24];
    struct dyadic value, kept;
    int rule;
    int lsb;         /* a rounding leaves a multiple of 2^lsb */
    uint32_t random; /* what ROUND_SR adds to the `random_bits` bits below that */
    int random_bits;
};

struct quantity quantity_exact(const char *name, int index, struct dyadic value);

/* Applies a rule, with `kept` as its outcome. */
struct quantity quantity_kept(struct quantity quantity, int rule, int lsb, struct dyadic kept);

static inline bool quantity_is_rounded(const struct quantity *quantity)
{
    return quantity->rule < RULE_EXACT;
}

static inline bool quantity_changed(const struct quantity *quantity)
{
    return !dyadic_equal(&quantity->value, &quantity->kept);
}

/* The first dropped bit of a rounded quantity, and the OR of the others. */
static inline bool quantity_guard(const struct quantity *quantity)
{
    return dyadic_bit(&quantity->value, quantity->lsb - 1);
}

static inline bool quantity_sticky(const struct quantity *quantity)
{
    return dyadic_trail(&quantity->value) < quantity->lsb - 1;
}

struct explain_step {
    char stage[24]; /* as in the pipeline */
    char words[320];
    size_t block;
    int number;      /* in the text, from 1; 0 for a step that the text leaves out */
    int exp;         /* the exponent that the operands are aligned to, or NO_EXP */
    bool is_listing; /* the operands are a stage's checkpoints, and there is no sum */
    bool is_inputs;  /* a listing of the terms that a block starts from */
    struct quantity *operand, sum;
    size_t operands;
};

struct step_list {
    struct explain_step *step;
    size_t count;
    size_t block; /* the one that new steps belong to */
    int shown;
};

/* The new step lasts until the next one begins. */
__attribute__((format(printf, 4, 5))) struct explain_step *
step_begin(struct step_list *list, const char *stage, int exp, const char *words, ...);

void step_take(struct explain_step *step, struct quantity operand);

/* The text shows the step if it is `notable` or changes a value. Returns the sum as it is kept, as
 * an operand for a later step. */
struct quantity step_end(struct step_list *list, struct quantity sum, bool notable);

/* The operands of a step, and then its sum: `index` is at most step->operands. */
static inline const struct quantity *step_quantity(const struct explain_step *step, size_t index)
{
    return index < step->operands ? &step->operand[index] : &step->sum;
}

void step_list_free(struct step_list *list);

#endif
