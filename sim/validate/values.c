#include "validate/values.h"

#include "arith/dot.h"

const char *const values_names[VALUE_CLASSES] = {"all", "finite", "normal"};

enum values values_of(const struct mfmasim_unit *unit, unsigned events, uint64_t result)
{
    const struct format *out = &unit->out;

    /* A design that flushes before it rounds never gets up to the smallest normal number. */
    const bool may_have_been_tiny =
        (events & EVENT_INEXACT) && (result & out->magnitude_mask) == out->fraction_mask + 1;

    if (out->kind == FORMAT_INTEGER)
        return VALUES_NORMAL;
    if (events & (EVENT_NAN_INPUT | EVENT_INFINITE_INPUT | EVENT_PRODUCT_OVERFLOW | EVENT_OVERFLOW))
        return VALUES_ALL;
    return may_have_been_tiny || (events & (EVENT_SUBNORMAL_INPUT | EVENT_SUBNORMAL_C |
                                            EVENT_SUBNORMAL_RESULT | EVENT_UNDERFLOW))
               ? VALUES_FINITE
               : VALUES_NORMAL;
}

enum values values_of_row(const struct mfmasim_unit *unit, const struct dot *row, uint64_t *result)
{
    struct chain chain;

    for (chain_start(&chain, unit, row); chain_next(&chain);)
        continue;
    *result = chain.result;
    return values_of(unit, chain.events, *result);
}

static void limit(const struct format *format, enum values values, uint64_t *bits, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (is_special(format, bits[i]) ||
            (values == VALUES_NORMAL && is_subnormal(format, bits[i])))
            bits[i] = 0;
    }
}

static void limit_scales(uint8_t *side, size_t count)
{
    for (size_t i = 0; side && i < count; i++)
        side[i] = side[i] == SCALE_NAN ? SCALE_ONE : side[i];
}

void values_limit(const struct mfmasim_unit *unit, enum values values, struct query *query)
{
    if (values == VALUES_ALL || unit->out.kind == FORMAT_INTEGER)
        return;
    limit(&unit->a, values, (uint64_t *)query->in.a, query->in.k);
    limit(&unit->b, values, (uint64_t *)query->in.b, query->in.k);
    limit(&unit->out, values, &query->in.c, 1);
    limit_scales((uint8_t *)query->in.scales.a, scales_count(query->in.scales, query->in.k));
    limit_scales((uint8_t *)query->in.scales.b, scales_count(query->in.scales, query->in.k));
}
