/* The public calls on units. Arguments are checked here, and nowhere further in. */
#include "api/host.h"
#include "api/status.h"
#include "arith/convert.h"
#include "arith/dot.h"

const char *mfmasim_version(void)
{
    return MFMASIM_VERSION;
}

const char *mfmasim_preset_name(size_t index)
{
    return preset_at(index) ? preset_at(index)->name : NULL;
}

mfmasim_status mfmasim_unit_create(const char *name, mfmasim_unit **unit, char *message,
                                   size_t message_size)
{
    struct message error = {OUT_OF_MEMORY};
    struct mfmasim_unit *made = malloc(sizeof *made);
    const struct host host = host_set_aside();

    *unit = kept_if(made && unit_parse(name, made, &error), made);
    host_restore(&host);
    return status_of(*unit, &error, message, message_size);
}

void mfmasim_unit_destroy(mfmasim_unit *unit)
{
    free(unit);
}

const char *mfmasim_unit_name(const mfmasim_unit *unit)
{
    return unit->name;
}

uint32_t mfmasim_unit_block(const mfmasim_unit *unit)
{
    return (uint32_t)unit->block;
}

uint32_t mfmasim_unit_latency(const mfmasim_unit *unit)
{
    return (uint32_t)dot_latency(unit);
}

static const struct format *format_of(const mfmasim_unit *unit, mfmasim_operand operand)
{
    return operand == MFMASIM_A ? &unit->a : operand == MFMASIM_B ? &unit->b : &unit->out;
}

const mfmasim_format *mfmasim_unit_format(const mfmasim_unit *unit, mfmasim_operand operand)
{
    return PUBLIC_FORMAT(format_of(unit, operand));
}

uint32_t mfmasim_unit_bits(const mfmasim_unit *unit, mfmasim_operand operand)
{
    return (uint32_t)format_width(format_of(unit, operand));
}

double mfmasim_decode(const mfmasim_unit *unit, mfmasim_operand operand, uint64_t bits)
{
    const struct format *format = format_of(unit, operand);

    return decode(format, bits & format_mask(format));
}

uint64_t mfmasim_encode(const mfmasim_unit *unit, mfmasim_operand operand, double value)
{
    unsigned events = 0;

    return encode(format_of(unit, operand), value, ROUND_RNE, &events);
}

uint32_t mfmasim_unit_scale_block(const mfmasim_unit *unit)
{
    return (uint32_t)unit_scale_span(unit);
}

mfmasim_status mfmasim_dot_scaled(const mfmasim_unit *unit, const uint64_t *a, const uint64_t *b,
                                  const uint8_t *a_scales, const uint8_t *b_scales, size_t k,
                                  uint64_t c, uint64_t *d)
{
    const struct scales scales = {a_scales, b_scales, unit_scale_span(unit)};
    uint64_t too_wide = c & ~format_mask(&unit->out);

    for (size_t i = 0; i < k; i++)
        too_wide |= (a[i] & ~format_mask(&unit->a)) | (b[i] & ~format_mask(&unit->b));
    if (k == 0 || too_wide || ((a_scales || b_scales) && !unit_is_scaled(unit)))
        return MFMASIM_INVALID;
    *d = dot_row(unit, &(struct dot){a, b, k, c, .scales = scales});
    return MFMASIM_OK;
}

mfmasim_status mfmasim_dot(const mfmasim_unit *unit, const uint64_t *a, const uint64_t *b, size_t k,
                           uint64_t c, uint64_t *d)
{
    return mfmasim_dot_scaled(unit, a, b, NULL, NULL, k, c, d);
}
