#include "explore/diff/evidence.h"

#include <stdlib.h>
#include <string.h>

#include "arith/dot.h"
#include "base/memory.h"
#include "explore/diff/measure.h"

const struct cause_words cause_words[CAUSES] = {
    [CAUSE_ENCODING] = {"fp8-encoding", "FNUZ against OCP fp8",
                        "operands are misread, or do not fit the encoding"},
    [CAUSE_FLUSH] = {"flush", "flushed subnormals", "blocks flush an operand or a result to zero"},
    [CAUSE_OVERFLOW] = {"overflow", "overflow", "operands or blocks overflow"},
    [CAUSE_TRUNCATION] = {"truncation", "truncated xf32 or tf32 inputs",
                          "blocks drop the low 13 bits of an operand"},
    [CAUSE_INPUT_ROUNDING] = {"input-rounding", "input rounding",
                              "operands change on the way to the unit's format"},
    [CAUSE_CAST] = {"cast", "the cast of D", "elements are cast"},
    [CAUSE_LATE_C] = {"late-c", "C added last", "elements get C after the products"},
    [CAUSE_SPLIT_K] = {"split-k", "split-K", "elements are summed in slices"},
    [CAUSE_PROMOTION] = {"promotion", "promotion", "elements are promoted to an f32 sum"},
    [CAUSE_ROUND_DOWN] = {"round-down", "round-down",
                          "blocks round toward minus infinity where C joins the sum"},
    [CAUSE_ALIGNMENT] = {"alignment", "alignment loss",
                         "blocks lose the low bits of a term beside a larger one"},
    [CAUSE_RESULT_ROUNDING] = {"result-rounding", "rounding of the running sum",
                               "blocks round their result"},
    [CAUSE_ORDER] = {"order", "summation order and block size", "blocks round a partial sum"},
};

/* The events that show each cause at work in a unit. */
static void list_signs(const struct mfmasim_unit *unit, unsigned signs[CAUSES])
{
    const unsigned losses = EVENT_ALIGN_LOSS | EVENT_MERGE_LOSS | EVENT_C_CUTOFF;
    const unsigned subnormals = EVENT_SUBNORMAL_INPUT | EVENT_SUBNORMAL_C | EVENT_SUBNORMAL_RESULT;

    signs[CAUSE_FLUSH] = unit->flush ? subnormals : 0;
    signs[CAUSE_OVERFLOW] = EVENT_OVERFLOW | EVENT_PRODUCT_OVERFLOW | EVENT_SATURATED;
    signs[CAUSE_TRUNCATION] = EVENT_TRUNCATED_INPUT;
    signs[CAUSE_ROUND_DOWN] = event_if(unit->merge_round == ROUND_RD, EVENT_MERGE_LOSS);
    signs[CAUSE_ALIGNMENT] = losses | event_if(unit->out_bits != UNSET, EVENT_INEXACT);
    signs[CAUSE_RESULT_ROUNDING] = EVENT_INEXACT;
    signs[CAUSE_ORDER] = losses | EVENT_INEXACT;
}

static void count_blocks(struct evidence_counts *evidence, const struct mfmasim_unit *unit,
                         const struct operands *in)
{
    uint64_t *room = allocate(2 * in->a.cols, sizeof *room);
    unsigned signs[CAUSES] = {0};
    struct chain chain;

    list_signs(unit, signs);
    for (size_t i = 0; i < in->a.rows * in->b.cols; i++) {
        const struct dot dot = element_dot(in, i, room);

        for (chain_start(&chain, unit, &dot); chain_next(&chain);) {
            const unsigned promotion = chain.promoted ? chain.promotion.events : 0;
            const unsigned events =
                chain.record.events | (promotion & (EVENT_INEXACT | EVENT_OVERFLOW));

            for (int cause = 0; cause < CAUSES; cause++)
                evidence->count[cause] += (events & signs[cause]) != 0;
        }
    }
    evidence->sum_overflow = evidence->count[CAUSE_OVERFLOW] > 0;
    free(room);
}

static double value_read(const struct operands *operands, int side, size_t index)
{
    const struct tensor *tensor = side ? &operands->b : &operands->a;

    return decode(&tensor->format, tensor_bits(tensor, index)) *
           operands_scale(operands, side, index);
}

/* Counts the elements of A (side 0) or B that `own` has changed, and that `other` has not changed
 * in the same way. */
static void count_operands(struct evidence_counts *evidence, int side,
                           const struct operands *stored, const struct operands *own,
                           const struct operands *other)
{
    const struct tensor *tensor = side ? &own->b : &own->a;
    const bool twins = is_fp8_twin(&tensor->format, side ? &other->b.format : &other->a.format);
    double *given = operand_values(stored, side), *received = operand_values(own, side);

    for (size_t i = 0; i < tensor_size(tensor); i++) {
        if (same_value(given[i], received[i]) ||
            same_value(value_read(own, side, i), value_read(other, side, i)))
            continue;
        if (twins) {
            evidence->count[CAUSE_ENCODING]++;
        } else if (isfinite(received[i])) {
            evidence->count[CAUSE_INPUT_ROUNDING]++;
        } else {
            evidence->count[CAUSE_OVERFLOW]++;
            evidence->input_overflow = true;
        }
    }
    free(given);
    free(received);
}

static void forget_shared(struct evidence_counts *evidence, const struct mfmasim_unit *x,
                          const struct mfmasim_unit *y)
{
    if (format_same(&x->a, &y->a) && format_same(&x->b, &y->b))
        evidence->count[CAUSE_TRUNCATION] = 0;

    const bool same_runs = unit_has_inner(x) == unit_has_inner(y) && x->promote == y->promote;
    const bool same_draws = x->seed == y->seed && x->random_bits == y->random_bits;

    if (same_runs && same_draws && x->acc == y->acc && x->promote_round == y->promote_round &&
        x->round == y->round && x->out_bits == y->out_bits && format_same(&x->out, &y->out))
        evidence->count[CAUSE_RESULT_ROUNDING] = 0;
    if (same_runs && x->family == y->family && x->block == y->block && x->groups == y->groups &&
        x->group_by == y->group_by && x->order == y->order)
        evidence->count[CAUSE_ORDER] = 0;
}

static void count_kernel(struct evidence_counts *evidence, const struct mfmasim_plan *own,
                         const struct mfmasim_plan *other, size_t elements)
{
    const bool same_cast =
        strcmp(own->cast.name, other->cast.name) == 0 && own->cast_round == other->cast_round;

    evidence->count[CAUSE_CAST] = own->cast.name[0] && !same_cast ? elements : 0;
    evidence->count[CAUSE_LATE_C] = own->c_last && !other->c_last ? elements : 0;
    evidence->count[CAUSE_SPLIT_K] =
        own->split_k > 1 && own->split_k != other->split_k ? elements : 0;
    evidence->count[CAUSE_PROMOTION] =
        own->promote && own->promote != other->promote ? elements : 0;
}

void evidence_gather(struct evidence_counts evidence[2], const struct side sides[2],
                     const struct product *sample)
{
    mfmasim_changes changes[2][3];
    struct operands in[2];

    for (int s = 0; s < 2; s++)
        side_operands(&sides[s], sample, &in[s], changes[s]);
    for (int s = 0; s < 2; s++) {
        evidence[s] = (struct evidence_counts){0};
        count_blocks(&evidence[s], &sides[s].plan.unit, &in[s]);
        count_kernel(&evidence[s], &sides[s].plan, &sides[!s].plan, product_size(sample));
        count_operands(&evidence[s], 0, &sample->stored, &in[s], &in[!s]);
        count_operands(&evidence[s], 1, &sample->stored, &in[s], &in[!s]);
        evidence[s].count[CAUSE_OVERFLOW] += changes[s][2].overflowed;
        evidence[s].sum_overflow |= changes[s][2].overflowed > 0;
        forget_shared(&evidence[s], &sides[s].plan.unit, &sides[!s].plan.unit);
    }
    operands_free(&in[0]);
    operands_free(&in[1]);
}
