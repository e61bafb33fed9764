#include "arith/multiply.h"

#include "arith/convert.h"

/* An operand after any flush, read as if it were finite. */
static inline struct term read_operand(const struct format *format, uint64_t bits, bool flush)
{
    return unpack_finite(format, flush && is_subnormal(format, bits) ? 0 : bits);
}

static unsigned special_input(const struct format *format, uint64_t bits, unsigned *events)
{
    const unsigned special = special_of(format, bits);

    if (special)
        *events |= special == NOT_A_NUMBER ? EVENT_NAN_INPUT : EVENT_INFINITE_INPUT;
    return special;
}

/* Corrects a product that was taken as finite, although one factor is not. */
static void make_special(const struct mfmasim_unit *unit, uint64_t a, uint64_t b,
                         struct term *product, struct record *record)
{
    const unsigned x = special_input(&unit->a, a, &record->events),
                   y = special_input(&unit->b, b, &record->events);

    if (x == NOT_A_NUMBER || y == NOT_A_NUMBER) {
        product->special = NOT_A_NUMBER;
    } else if (product->sig) {
        product->special = signed_infinity(product->negative);
    } else {
        product->special = NOT_A_NUMBER;
        record->events |= EVENT_INFINITY_TIMES_ZERO;
    }
    product->sig = 0;
    record->special |= product->special;
}

static void read_c(const struct mfmasim_unit *unit, uint64_t bits, struct record *record)
{
    struct term *c = &record->term[unit->block];

    *c = read_operand(&unit->out, bits, unit->flush);
    c->special = special_input(&unit->out, bits, &record->events);
    if (c->special)
        c->sig = 0;
    record->special |= c->special;
    record->events |= event_if(is_subnormal(&unit->out, bits), EVENT_SUBNORMAL_C);
}

/* Notes the events of `a` or `b`, and returns whether any of them may be special. */
static inline bool survey(const struct format *format, const uint64_t *bits, int count,
                          unsigned *events)
{
    uint64_t any = 0, largest = 0, below_smallest = UINT64_MAX; /* of the non-zero magnitudes */

    for (int i = 0; i < count; i++) {
        const uint64_t magnitude = bits[i] & format->magnitude_mask;

        any |= bits[i];
        largest = magnitude > largest ? magnitude : largest;
        below_smallest = magnitude - 1 < below_smallest ? magnitude - 1 : below_smallest;
    }
    *events |= event_if(is_subnormal(format, below_smallest + 1), EVENT_SUBNORMAL_INPUT) |
               event_if(any & low_bits(format->pad_bits), EVENT_TRUNCATED_INPUT);
    return format->kind == FORMAT_FNUZ || largest > format->largest;
}

static inline void multiply_finite(const struct format *restrict format_a,
                                   const struct format *restrict format_b, bool flush,
                                   const uint64_t *a, const uint64_t *b, int count,
                                   struct term *restrict products)
{
    const int frac = format_a->frac_bits + format_b->frac_bits;

    for (int i = 0; i < count; i++) {
        const struct term x = read_operand(format_a, a[i], flush),
                          y = read_operand(format_b, b[i], flush);

        products[i] =
            (struct term){x.sig * y.sig, x.exp + y.exp, frac, FINITE, x.negative != y.negative};
    }
}

static void multiply_floats(const struct mfmasim_unit *unit, const struct block *block,
                            struct record *record)
{
    const uint64_t *a = block->a, *b = block->b;
    unsigned events = 0;
    const bool special_a = survey(&unit->a, a, unit->block, &events);
    const bool special_b = survey(&unit->b, b, unit->block, &events);

    /* With one format and no flush, the loop's constants fit in registers. */
    if (!unit->flush && format_same(&unit->a, &unit->b))
        multiply_finite(&unit->a, &unit->a, false, a, b, unit->block, record->term);
    else
        multiply_finite(&unit->a, &unit->b, unit->flush, a, b, unit->block, record->term);
    record->events = events;
    record->special = FINITE;
    for (int i = 0; (special_a || special_b) && i < unit->block; i++) {
        if (is_special(&unit->a, a[i]) || is_special(&unit->b, b[i]))
            make_special(unit, a[i], b[i], &record->term[i], record);
    }
    read_c(unit, block->c, record);
    record->input_special = record->special;
}

static void widen(const struct format *format, const uint64_t *bits, int count, uint64_t *wide)
{
    unsigned exact = 0;

    for (int i = 0; i < count; i++)
        wide[i] = encode(&f16_format, decode(format, bits[i]), ROUND_RZ, &exact);
}

static void multiply_widened(const struct mfmasim_unit *unit, const struct block *block,
                             struct record *record)
{
    const struct mfmasim_unit halves = {.a = f16_format,
                                        .b = f16_format,
                                        .out = unit->out,
                                        .block = unit->block,
                                        .flush = unit->flush};
    struct spare_block wide;

    widen(&unit->a, block->a, unit->block, wide.a);
    widen(&unit->b, block->b, unit->block, wide.b);
    multiply_floats(&halves, &(struct block){wide.a, wide.b, block->c}, record);
}

/* Scales move the exponents, without bounds. A NaN scale spoils even a zero product. */
static void scale_products(int count, struct scales scales, struct record *record)
{
    const int a = scale_at(scales.a, 0), b = scale_at(scales.b, 0);

    for (int i = 0; i < count; i++)
        record->term[i].exp += a + b - 2 * SCALE_ONE;
    if (a != SCALE_NAN && b != SCALE_NAN)
        return;
    for (int i = 0; i < count; i++) {
        record->term[i].sig = 0;
        record->term[i].special = NOT_A_NUMBER;
    }
    record->input_special = record->special = NOT_A_NUMBER;
    record->events |= EVENT_NAN_INPUT;
}

static struct term integer_term(int64_t value)
{
    return (struct term){.sig = magnitude_of(value), .negative = value < 0};
}

static void multiply_integers(const struct mfmasim_unit *unit, const struct block *block,
                              struct record *record)
{
    for (int i = 0; i < unit->block; i++)
        record->term[i] = integer_term(unpack_integer(&unit->a, block->a[i]) *
                                       unpack_integer(&unit->b, block->b[i]));
    record->term[unit->block] = integer_term(unpack_integer(&unit->out, block->c));
    record->input_special = record->special = FINITE;
    record->events = 0;
}

void multiply_block(const struct mfmasim_unit *unit, const struct block *block,
                    struct record *record)
{
    if (unit->out.kind == FORMAT_INTEGER)
        multiply_integers(unit, block, record);
    else if (unit->widen)
        multiply_widened(unit, block, record);
    else
        multiply_floats(unit, block, record);
    if (unit_is_scaled(unit))
        scale_products(unit->block, block->scales, record);
}
