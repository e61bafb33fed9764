#include "teach/explain/explanation.h"

#include <stdlib.h>

#include "arith/convert.h"
#include "arith/dot.h"
#include "teach/explain/families.h"
#include "teach/explain/record_reader.h"

static uint64_t convert(const struct format *from, const struct format *to, uint64_t bits,
                        uint8_t scale, bool *changed)
{
    const struct format source = format_storage(from), target = format_storage(to);

    if (format_same(&source, &target) && scale == SCALE_ONE)
        return bits;

    unsigned events = 0;
    const uint64_t nearest =
        encode(to, decode(&source, bits) * scale_value(scale), ROUND_RNE, &events);

    *changed |= (events & (EVENT_INEXACT | EVENT_OVERFLOW)) != 0;
    return nearest;
}

/* One side of a dot product. */
struct side {
    const struct format *format;
    const uint64_t *bits;
    const uint8_t *scales;
    size_t span;
};

static uint8_t scale_of(struct side side, size_t i)
{
    return side.scales ? side.scales[i / side.span] : SCALE_ONE;
}

/* A scale block of the unit keeps a scale that all of its values have. */
static void take_side(struct explanation *self, struct side from, const struct format *format,
                      uint64_t *bits, uint8_t *scales)
{
    const bool is_scaled = unit_is_scaled(self->unit);
    const size_t span = is_scaled ? self->scales.span : self->k;

    for (size_t first = 0; first < self->k; first += span) {
        const size_t end = min_size(first + span, self->k);
        bool is_kept = is_scaled;

        for (size_t i = first; i < end; i++)
            is_kept &= scale_of(from, i) == scale_of(from, first);
        scales[first / span] = is_kept ? scale_of(from, first) : SCALE_ONE;
        for (size_t i = first; i < end; i++)
            bits[i] = convert(from.format, format, from.bits[i],
                              is_kept ? SCALE_ONE : scale_of(from, i), &self->converted);
    }
}

/* The product of two patterns and their scales, with all their bits and without a flush. */
static struct dyadic stored_product(const struct mfmasim_unit *unit, uint64_t a, uint64_t b,
                                    struct scales scales)
{
    if (unit->a.kind == FORMAT_INTEGER)
        return dyadic_of((int128)unpack_integer(&unit->a, a) * unpack_integer(&unit->b, b), 0);

    const struct format format_a = format_storage(&unit->a), format_b = format_storage(&unit->b);
    const struct term x = unpack(&format_a, a), y = unpack(&format_b, b);
    const int a_scale = scale_at(scales.a, 0), b_scale = scale_at(scales.b, 0);
    struct term product = {x.sig * y.sig, x.exp + y.exp + a_scale + b_scale - 2 * SCALE_ONE,
                           x.frac + y.frac, FINITE, x.negative != y.negative};

    if (x.special == NOT_A_NUMBER || y.special == NOT_A_NUMBER || a_scale == SCALE_NAN ||
        b_scale == SCALE_NAN)
        product.special = NOT_A_NUMBER;
    else if (x.special || y.special)
        product.special = (x.special || x.sig) && (y.special || y.sig)
                              ? signed_infinity(product.negative)
                              : NOT_A_NUMBER;
    return dyadic_of_term(&product);
}

static struct quantity as_read(struct quantity stored, const struct term *term)
{
    const struct quantity read = quantity_kept(stored, RULE_INPUT, 0, dyadic_of_term(term));

    return quantity_changed(&read) ? read : stored;
}

/* What the block adds its products to. */
static struct quantity read_addend(const struct chain *chain)
{
    const struct mfmasim_unit *unit = chain_block_unit(chain);

    if (unit->family == FAMILY_FIXED)
        return quantity_exact("acc", SCALAR, dyadic_of_held(chain->block.held));
    return as_read(quantity_exact(unit_has_inner(chain->unit) ? "acc" : "c", SCALAR,
                                  dyadic_of_pattern(&unit->out, chain->block.c)),
                   &chain->record.term[unit->block]);
}

static void add_block(struct explanation *self, const struct chain *chain)
{
    const struct mfmasim_unit *unit = self->unit;
    const struct record *record = &chain->record;
    const size_t size = (size_t)unit->block, first = chain->first, block = first / size;

    self->c[block + 1] = chain->result;
    self->steps.block = block;

    struct explain_step *step =
        step_begin(&self->steps, "multiply", NO_EXP, "The operands, and their exact products%s.",
                   unit_is_scaled(unit) ? ", each multiplied by both scales" : "");

    step->is_listing = step->is_inputs = true;
    for (size_t i = first; i < chain->end; i++) {
        const size_t k = ordered_product(unit, i);
        const struct dyadic product =
            stored_product(unit, self->a[k], self->b[k], chain->block.scales);

        self->exact = dyadic_add(&self->exact, &product);
        step_take(step, as_read(quantity_exact("p", (int)k, product), &record->term[i - first]));
    }
    step_take(step, read_addend(chain));
    step_end(&self->steps, quantity_exact("", SCALAR, (struct dyadic){0}), true);
    family_steps(&self->steps, chain);
    if (chain->promoted)
        promotion_steps(&self->steps, chain);
}

struct explanation *explanation_create(const struct mfmasim_unit *target,
                                       const struct mfmasim_unit *source, const struct dot *dot,
                                       struct message *error)
{
    const size_t k = dot->k;

    if (k == 0 || k > EXPLAIN_MAX_PRODUCTS) {
        fail(error, "explain takes 1 to %d products, not %zu; dot takes any number",
             EXPLAIN_MAX_PRODUCTS, k);
        return NULL;
    }

    struct explanation *self = calloc(1, sizeof *self);
    const struct format *out = &target->out;
    struct chain chain;

    if (!self) {
        fail(error, "out of memory");
        return NULL;
    }
    self->unit = target;
    self->k = k;
    self->blocks = (ordered_length(target, k) - 1) / (size_t)target->block + 1;
    if (unit_is_scaled(target))
        self->scales = (struct scales){self->a_scales, self->b_scales, unit_scale_span(target)};
    take_side(self, (struct side){&source->a, dot->a, dot->scales.a, dot->scales.span}, &target->a,
              self->a, self->a_scales);
    take_side(self, (struct side){&source->b, dot->b, dot->scales.b, dot->scales.span}, &target->b,
              self->b, self->b_scales);
    self->c[0] = convert(&source->out, out, dot->c, SCALE_ONE, &self->converted);
    self->exact = dyadic_of_pattern(out, self->c[0]);
    for (chain_start(&chain, target,
                     &(struct dot){self->a, self->b, k, self->c[0], .scales = self->scales});
         chain_next(&chain);)
        add_block(self, &chain);

    self->result = dyadic_of_pattern(out, self->c[self->blocks]);
    if (!dyadic_equal(&self->result, &self->exact))
        self->error = dyadic_subtract(&self->result, &self->exact);
    if (out->kind != FORMAT_INTEGER)
        self->ulp = max_int(dyadic_lead(&self->exact), format_min_exp(out)) - out->frac_bits;
    return self;
}

void explanation_destroy(struct explanation *explanation)
{
    if (explanation)
        step_list_free(&explanation->steps);
    free(explanation);
}
