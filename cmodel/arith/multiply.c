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
    const struct term c = read_operand(&unit->out, bits, unit->flush);
    const unsigned special = special_input(&unit->out, bits, &record->events);

    record->term[unit->block] =
        (struct term){special ? 0 : c.sig, c.exp, c.frac, special, c.negative};
    record->special |= special;
    record->events |= event_if(is_subnormal(&unit->out, bits), EVENT_SUBNORMAL_C);
}

/* What is known of the operands of one format that have been read so far. */
struct survey {
    uint64_t any, largest, below_smallest; /* of the non-zero magnitudes */
};

static inline void survey_add(struct survey *seen, const struct format *format, uint64_t bits)
{
    const uint64_t magnitude = bits & format->magnitude_mask;

    seen->any |= bits;
    seen->largest = magnitude > seen->largest ? magnitude : seen->largest;
    seen->below_smallest =
        magnitude - 1 < seen->below_smallest ? magnitude - 1 : seen->below_smallest;
}

static inline unsigned survey_events(struct survey seen, const struct format *format)
{
    return event_if(is_subnormal(format, seen.below_smallest + 1), EVENT_SUBNORMAL_INPUT) |
           event_if(seen.any & low_bits(format->pad_bits), EVENT_TRUNCATED_INPUT);
}

static inline bool may_be_special(struct survey seen, const struct format *format)
{
    return format->kind == FORMAT_FNUZ || seen.largest > format->largest;
}

/* Takes every operand as finite, and notes their events. Returns whether any may not be. */
SPECIALISED bool multiply_finite(const struct format *restrict format_a,
                                 const struct format *restrict format_b, bool flush,
                                 const struct block *block, int count,
                                 struct record *restrict record)
{
    const int frac = format_a->frac_bits + format_b->frac_bits;
    struct survey of_a = {.below_smallest = UINT64_MAX}, own = of_a;
    struct survey *of_b = format_a == format_b ? &of_a : &own;

    for (int i = 0; i < count; i++) {
        const uint64_t a = block->a[i], b = block->b[i];
        const struct term x = read_operand(format_a, a, flush),
                          y = read_operand(format_b, b, flush);

        survey_add(&of_a, format_a, a);
        survey_add(of_b, format_b, b);
        record->term[i] =
            (struct term){frac + 2 <= 64 ? (uint64_t)x.sig * (uint64_t)y.sig : x.sig * y.sig,
                          x.exp + y.exp, frac, FINITE, x.negative != y.negative};
    }
    record->events = survey_events(of_a, format_a) | survey_events(*of_b, format_b);
    return may_be_special(of_a, format_a) || may_be_special(*of_b, format_b);
}

static void multiply_floats(const struct mfmasim_unit *unit, const struct block *block,
                            struct record *record)
{
    const uint64_t *a = block->a, *b = block->b;
    bool special;

    /* With one format and no flush, the loop's constants fit in registers. Those of f16 fold. */
    if (unit->flush || !format_same(&unit->a, &unit->b))
        special = multiply_finite(&unit->a, &unit->b, unit->flush, block, unit->block, record);
    else if (format_same(&unit->a, &f16_format))
        special = multiply_finite(&f16_format, &f16_format, false, block, unit->block, record);
    else
        special = multiply_finite(&unit->a, &unit->a, false, block, unit->block, record);
    record->special = FINITE;
    for (int i = 0; special && i < unit->block; i++) {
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
