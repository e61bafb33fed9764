/* What a family provides, and the steps that families share. */
#ifndef ARITH_FAMILY_H
#define ARITH_FAMILY_H

#include "arith/trace.h"

struct family_rules {
    /* Completes a record whose terms are filled in. Saturation of floats is left to the caller. */
    void (*add)(const struct mfmasim_unit *unit, struct record *record);

    /* Lists the stages of the family's pipeline, with their checkpoints. */
    void (*trace)(const struct mfmasim_unit *unit, const struct record *record,
                  struct trace *trace);
};

extern const struct family_rules exact_rules, pairwise_rules, late_rules, fused_rules,
    integer_rules, fixed_rules;

/* Adds terms exactly and normalises for the final rounding. The sum is -0 if every term is. */
struct normal add_exactly(const struct mfmasim_unit *unit, const struct term *terms, int count,
                          uint32_t random, struct wide *sum);

/* The sign of an exact sum of 0, from how many of its terms have a minus sign. */
static inline bool zero_is_negative(const struct mfmasim_unit *unit, int negatives, int count)
{
    return unit->ieee && unit->round == ROUND_RD ? negatives > 0 : negatives == count;
}

#endif
