#include "teach/explain/explanation.h"

#include <stdlib.h>

#include "arith/convert.h"
#include "arith/dot.h"
#include "teach/explain/families.h"
#include "teach/explain/record_reader.h"

static uint64_t convert(const struct format *from, const struct format *to, uint64_t bits,
                        bool *changed)
{
    const struct format source = format_storage(from), target = format_storage(to);

    if (format_same(&source, &target))
        return bits;

    unsigned events = 0;
    const uint64_t nearest = encode(to, decode(&source, bits), ROUND_RNE, &events);

    *changed |= (events & (EVENT_INEXACT | EVENT_OVERFLOW)) != 0;
    return nearest;
}

/* The product of two patterns with all their bits, and without a flush. */
static struct dyadic stored_product(const struct mfmasim_unit *unit, uint64_t a, uint64_t b)
{
    if (unit->a.kind == FORMAT_INTEGER)
        return dyadic_of((int128)unpack_integer(&unit->a, a) * unpack_integer(&unit->b, b), 0);

    const struct format format_a = format_storage(&unit->a), format_b = format_storage(&unit->b);
    const struct term x = unpack(&format_a, a), y = unpack(&format_b, b);
    struct term product = {x.sig * y.sig, x.exp + y.exp, x.frac + y.frac, FINITE,
                           x.negative != y.negative};

    if (x.special == NOT_A_NUMBER || y.special == NOT_A_NUMBER)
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
        step_begin(&self->steps, "multiply", NO_EXP, "The operands, and their exact products.");

    step->is_listing = step->is_inputs = true;
    for (size_t i = first; i < chain->end; i++) {
        const struct dyadic product = stored_product(unit, self->a[i], self->b[i]);

        self->exact = dyadic_add(&self->exact, &product);
        step_take(step, as_read(quantity_exact("p", (int)i, product), &record->term[i - first]));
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
    self->blocks = (k - 1) / (size_t)target->block + 1;
    for (size_t i = 0; i < k; i++) {
        self->a[i] = convert(&source->a, &target->a, dot->a[i], &self->converted);
        self->b[i] = convert(&source->b, &target->b, dot->b[i], &self->converted);
    }
    self->c[0] = convert(&source->out, out, dot->c, &self->converted);
    self->exact = dyadic_of_pattern(out, self->c[0]);
    for (chain_start(&chain, target, &(struct dot){self->a, self->b, k, self->c[0]});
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
