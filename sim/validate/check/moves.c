#include "validate/check/moves.h"
#include "cosim/stimulus/scenario.h"

#include <stdlib.h>
#include <string.h>

enum { SCALE_STEPS = 32, LONGEST_DRAFT = 2 * LONGEST_CASE, MOST_PRODUCTS = 1 << 22 };

/* A case that can be changed: factors[0] is a, and factors[1] is b. */
struct draft {
    uint64_t factors[2][LONGEST_DRAFT], c;
    size_t k;
    uint32_t row, col;
    uint8_t scales[2][LONGEST_DRAFT];
    size_t span; /* of a scale; 0 without any */
};

struct proposer {
    const struct mfmasim_unit *unit;
    bool has_c;
    struct draft best;
    struct case_list *candidates;
};

static struct query query_of(const struct draft *draft)
{
    const struct scales scales = {draft->scales[0], draft->scales[1], draft->span};

    return (struct query){{draft->factors[0], draft->factors[1], draft->k, draft->c, draft->row,
                           draft->col, .scales = draft->span ? scales : (struct scales){0}}};
}

static void draft_copy(struct draft *draft, const struct query *query)
{
    memcpy(draft->factors[0], query->in.a, query->in.k * sizeof *query->in.a);
    memcpy(draft->factors[1], query->in.b, query->in.k * sizeof *query->in.b);
    draft->k = query->in.k;
    draft->c = query->in.c;
    draft->row = query->in.row;
    draft->col = query->in.col;
    draft->span = query->in.scales.span;
    for (size_t i = 0; i < scales_count(query->in.scales, query->in.k); i++) {
        draft->scales[0][i] = scale_at(query->in.scales.a, i);
        draft->scales[1][i] = scale_at(query->in.scales.b, i);
    }
}

struct case_size case_size_of(const struct query *query)
{
    struct case_size size = {query->in.c != 0, __builtin_popcountll(query->in.c), query->in.k};

    for (size_t i = 0; i < query->in.k; i++) {
        size.terms += query->in.a[i] || query->in.b[i];
        size.bits += __builtin_popcountll(query->in.a[i]) + __builtin_popcountll(query->in.b[i]);
    }
    for (size_t i = 0; i < scales_count(query->in.scales, query->in.k); i++)
        size.bits += abs(scale_at(query->in.scales.a, i) - SCALE_ONE) +
                     abs(scale_at(query->in.scales.b, i) - SCALE_ONE);
    return size;
}

int compare_sizes(const struct query *first, const struct query *second)
{
    const struct case_size x = case_size_of(first), y = case_size_of(second);

    if (x.terms != y.terms)
        return x.terms - y.terms;
    return x.bits != y.bits ? x.bits - y.bits : (int)x.k - (int)y.k;
}

static void propose(struct proposer *proposer, const struct draft *draft)
{
    const struct query query = query_of(draft), best = query_of(&proposer->best);

    if (proposer->candidates->count < MOST_CANDIDATES && compare_sizes(&query, &best) < 0)
        case_list_add(proposer->candidates, &query);
}

/* Term k is c. */
static void drop_term(struct draft *draft, size_t term)
{
    if (term == draft->k)
        draft->c = 0;
    else
        draft->factors[0][term] = draft->factors[1][term] = 0;
}

static bool has_term(const struct draft *draft, size_t term)
{
    return term == draft->k ? draft->c : draft->factors[0][term] || draft->factors[1][term];
}

/* One term less, or two: those that cancel can only go together. */
static void propose_fewer_terms(struct proposer *proposer)
{
    const struct draft *best = &proposer->best;

    for (size_t gap = 0; gap <= best->k; gap++) {
        for (size_t term = 0; term + gap <= best->k; term++) {
            if (has_term(best, term) && has_term(best, term + gap)) {
                struct draft draft = *best;

                drop_term(&draft, term);
                drop_term(&draft, term + gap);
                propose(proposer, &draft);
            }
        }
    }
}

/* Operands are numbered through a, b and c. */
static uint64_t *operand(struct draft *draft, size_t number)
{
    return number == 2 * draft->k ? &draft->c : &draft->factors[number % 2][number / 2];
}

static const struct format *format_of(const struct proposer *proposer, size_t number)
{
    const struct mfmasim_unit *unit = proposer->unit;

    return number == 2 * proposer->best.k ? &unit->out : number % 2 ? &unit->b : &unit->a;
}

/* In one operand: a bit less, or none from some bit down. */
static void propose_fewer_bits(struct proposer *proposer)
{
    struct draft draft = proposer->best;

    for (size_t number = 0; number <= 2 * draft.k; number++) {
        uint64_t *bits = operand(&draft, number);
        const uint64_t original = *bits;

        for (uint64_t rest = original; rest; rest &= rest - 1) {
            *bits = original & ~(rest & -rest);
            propose(proposer, &draft);
            *bits = rest & (rest - 1);
            if (rest != original)
                propose(proposer, &draft);
        }
        *bits = original;
    }
}

/* The same bit less in both factors, as two minus signs are; or one bit of c changed, to make up
 * for two that a factor loses. */
static void propose_trades(struct proposer *proposer)
{
    const struct draft *best = &proposer->best;

    for (size_t term = 0; term < best->k; term++) {
        for (uint64_t rest = best->factors[0][term] & best->factors[1][term]; rest;
             rest &= rest - 1) {
            struct draft draft = *best;

            draft.factors[0][term] ^= rest & -rest;
            draft.factors[1][term] ^= rest & -rest;
            propose(proposer, &draft);
        }
    }
    for (size_t number = 0; number < 2 * best->k; number++) {
        struct draft draft = *best;
        uint64_t *bits = operand(&draft, number);

        *bits &= *bits - 1;
        if (!*bits)
            continue;
        *bits &= *bits - 1;
        for (int bit = 0; bit < format_width(format_of(proposer, 2 * best->k)); bit++) {
            draft.c = best->c ^ UINT64_C(1) << bit;
            if (proposer->has_c)
                propose(proposer, &draft);
        }
    }
}

/* Adds to the exponent field of a pattern that is not 0. False if it does not fit. */
static bool scale(const struct proposer *proposer, struct draft *draft, size_t number, int step)
{
    const struct format *format = format_of(proposer, number);
    const int shift = format->frac_bits + format->pad_bits;
    uint64_t *bits = operand(draft, number);
    const int exponent = (int)((*bits & format->magnitude_mask) >> shift) + step;

    if (!*bits)
        return true;
    *bits += (uint64_t)step << shift;
    return exponent >= 0 && exponent < 1 << format->exp_bits;
}

/* Exponents seldom lose a bit alone. Scales the whole case, or one product's factors both ways. */
static void propose_other_exponents(struct proposer *proposer)
{
    const struct draft *best = &proposer->best;

    for (int step = -SCALE_STEPS; step <= SCALE_STEPS; step++) {
        for (size_t side = 0; side < 2; side++) {
            struct draft draft = *best;
            bool fits = scale(proposer, &draft, 2 * best->k, step);

            for (size_t term = 0; term < best->k; term++)
                fits = fits && scale(proposer, &draft, 2 * term + side, step);
            if (fits)
                propose(proposer, &draft);
        }
        for (size_t term = 0; term < best->k; term++) {
            struct draft draft = *best;

            if (scale(proposer, &draft, 2 * term, step) &&
                scale(proposer, &draft, 2 * term + 1, -step))
                propose(proposer, &draft);
        }
    }
}

/* A block scale nearer to 1: alone, or with its partner making up for it. */
static void propose_plainer_scales(struct proposer *proposer)
{
    const struct draft *best = &proposer->best;

    for (size_t i = 0; i < 2 * scales_count((struct scales){.span = best->span}, best->k); i++) {
        for (int step = SCALE_ONE - best->scales[i % 2][i / 2]; step; step /= 2) {
            const int partner = best->scales[1 - i % 2][i / 2] - step;
            struct draft draft = *best;

            draft.scales[i % 2][i / 2] += (uint8_t)step;
            propose(proposer, &draft);
            draft.scales[1 - i % 2][i / 2] = (uint8_t)min_int(max_int(partner, 0), SCALE_NAN - 1);
            propose(proposer, &draft);
        }
    }
}

static void cut_scales(const struct dot *whole, size_t from, size_t cut, struct dot *shorter)
{
    for (size_t i = 0; i < scales_count(shorter->scales, shorter->k); i++) {
        const size_t k = i * whole->scales.span, source = k < from ? k : k + cut;

        ((uint8_t *)shorter->scales.a)[i] = scale_over(whole->scales, whole->scales.a, source);
        ((uint8_t *)shorter->scales.b)[i] = scale_over(whole->scales, whole->scales.b, source);
    }
}

/* The row without one stretch: each half, each quarter, and so on down to each block. */
static void propose_cuts(const struct query *query, size_t block, struct case_list *candidates)
{
    const size_t k = query->in.k, blocks = k / block;

    for (size_t cut = blocks / 2 * block; cut; cut = cut / block / 2 * block) {
        for (size_t end = k; end >= cut; end -= cut) {
            if (candidates->count == MOST_CANDIDATES || candidates->count * k > MOST_PRODUCTS)
                return;

            struct query shorter = query_copy(query, k - cut);

            memcpy((uint64_t *)shorter.in.a + end - cut, query->in.a + end,
                   (k - end) * sizeof(uint64_t));
            memcpy((uint64_t *)shorter.in.b + end - cut, query->in.b + end,
                   (k - end) * sizeof(uint64_t));
            cut_scales(&query->in, end - cut, cut, &shorter.in);
            case_list_adopt(candidates, shorter, (struct origin){0});
            if (k > LONGEST_DRAFT && end < k)
                break;
        }
    }
}

void propose_smaller(const struct check *check, const struct query *query, int move,
                     struct case_list *candidates)
{
    static void (*const moves[MOVES])(struct proposer *) = {NULL,
                                                            propose_fewer_terms,
                                                            propose_plainer_scales,
                                                            propose_fewer_bits,
                                                            propose_other_exponents,
                                                            propose_trades};
    struct proposer proposer = {.unit = &check->reference.unit,
                                .has_c = !check->subject->lacks_c,
                                .candidates = candidates};

    if (move == 0 && subject_takes_rows(check->subject))
        propose_cuts(query, (size_t)max_int(check->subject->block, 1), candidates);
    if (move > 0 && query->in.k <= LONGEST_DRAFT) {
        draft_copy(&proposer.best, query);
        moves[move](&proposer);
    }
}
