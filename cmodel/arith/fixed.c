/* fixed: round each product to the last bit of a two's complement register, and add it there. */
#include "arith/family.h"

enum {
    HEADROOM = 8 /* for the carries of a block and the register, and a sign */,
    REGISTER_SLOTS = 10
};

static void sum_products(const struct mfmasim_unit *unit, struct bit_span span,
                         struct record *record)
{
    struct wide *sum = &record->fixed.sum;
    int top = span.msb;

    for (int i = 0; i < unit->block; i++)
        top = max_int(top, record->term[i].exp + 2);
    wide_clear(sum, span.lsb, top + HEADROOM);
    for (const struct term *term = record->term; term < record->term + unit->block; term++) {
        const int lsb = max_int(term_lsb(term), span.lsb);
        const struct kept kept =
            keep((uint64_t)term->sig, term->negative, term_lsb(term) - lsb, unit->align_round);

        wide_add(sum, kept.magnitude, term->negative, lsb);
        record->events |= event_if(kept.dropped, EVENT_ALIGN_LOSS) |
                          event_if(kept.dropped && !kept.whole, EVENT_SHIFTED_OUT);
    }
}

/* Fills the words of `to` from `from`, with copies of `sign` in the sign bit and above it. */
static void set_register(struct wide *to, struct bit_span span, const struct wide *from, bool sign)
{
    wide_clear(to, span.lsb, span.msb);
    for (int i = 0; i <= to->top; i++)
        to->word[i] = from ? from->word[i] : -(uint64_t)!sign;

    const uint64_t below_sign = low_bits((span.msb - span.lsb) % 64);

    to->word[to->top] = (to->word[to->top] & below_sign) | (sign ? ~below_sign : 0);
}

static void add(const struct mfmasim_unit *unit, struct record *record)
{
    struct fixed_record *fixed = &record->fixed;
    const struct bit_span span = unit_register(unit);

    sum_products(unit, span, record);

    struct wide total = fixed->sum;

    if (fixed->before)
        wide_accumulate(&total, &fixed->before->sum, false);

    const bool overflows = wide_lead(&total) >= span.msb, clamps = overflows && unit->acc_clamp;

    fixed->after.special = record->special | (fixed->before ? fixed->before->special : FINITE);
    set_register(&fixed->after.sum, span, clamps ? NULL : &total,
                 clamps ? wide_is_negative(&total) : wide_bits(&total, span.msb) & 1);
    record->events |= event_if(overflows, EVENT_OVERFLOW) | event_if(clamps, EVENT_SATURATED);
    record->normal = (struct normal){0};
    record->result = 0;
}

static void trace_register(struct trace *trace, const char *name, const struct wide *value)
{
    uint64_t *slot = trace_field(trace, name, SCALAR, FIELD_NUMBER, REGISTER_SLOTS, value->lsb);

    for (int i = 0; i < REGISTER_SLOTS; i++)
        slot[i] = wide_bits(value, value->lsb + 64 * i);
}

static void trace(const struct mfmasim_unit *unit, const struct record *record, struct trace *trace)
{
    const struct fixed_record *fixed = &record->fixed;
    const struct bit_span span = unit_register(unit);
    struct wide wrapped;

    set_register(&wrapped, span, &fixed->sum, wide_bits(&fixed->sum, span.msb) & 1);
    trace_guarded_stage(trace, "multiply", record->special);
    trace_products(trace, record->term, unit->block);
    trace_guarded_stage(trace, "sum", record->special);
    trace_register(trace, "sum", &wrapped);
    trace_guarded_stage(trace, "accumulate", fixed->after.special);
    trace_register(trace, "register", &fixed->after.sum);
}

const struct family_rules fixed_rules = {add, trace};
