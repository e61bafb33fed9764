#include "arith/promote.h"

#include "arith/family.h"

static void add_register(const struct mfmasim_unit *promoter, const struct held *held,
                         struct promotion *promotion)
{
    const struct wide *sum = &held->sum;
    const struct term *c = &promotion->c;

    wide_clear(&promotion->total, min_int(sum->lsb, term_lsb(c)),
               max_int(sum->lsb + 64 * (sum->top + 1), c->exp + 2));
    wide_add(&promotion->total, c->sig, c->negative, term_lsb(c));
    wide_accumulate(&promotion->total, sum, false);
    promotion->special = c->special | held->special;
    promotion->normal = wide_normalise_result(promoter, &promotion->total, promotion->random);
    if (!promotion->normal.sig)
        promotion->normal.negative =
            zero_is_negative(promoter, c->negative + wide_is_negative(sum), 2);
}

static void add_float(const struct mfmasim_unit *promoter, struct term inner,
                      struct promotion *promotion)
{
    const struct term terms[2] = {promotion->c, inner};

    promotion->special = promotion->c.special | inner.special;
    promotion->normal = add_exactly(promoter, terms, 2, promotion->random, &promotion->total);
}

void promote(const struct mfmasim_unit *promoter, const struct mfmasim_unit *inner,
             const struct record *last, uint64_t c, uint32_t random, struct promotion *promotion)
{
    promotion->c_pattern = c;
    promotion->c = unpack(&promoter->out, c);
    promotion->random = random;
    promotion->events = event_if(is_subnormal(&promoter->out, c), EVENT_SUBNORMAL_C);
    if (promotion->c.special)
        promotion->events |=
            promotion->c.special == NOT_A_NUMBER ? EVENT_NAN_INPUT : EVENT_INFINITE_INPUT;
    if (inner->family == FAMILY_FIXED)
        add_register(promoter, &last->fixed.after, promotion);
    else
        add_float(promoter, unpack(&inner->out, last->result), promotion);
    promotion->result =
        round_result(promoter, promotion->special, promotion->normal, &promotion->events);
}
