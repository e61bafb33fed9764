#include "arith/convert.h"

#include <string.h>

/* Only integer operations touch a value, so the caller's floating-point mode has no say. */

static uint64_t pack_term(const struct format *format, const struct term *term, int mode,
                          unsigned *events)
{
    const uint64_t sign = format->sign_bit;

    if (term->special == NOT_A_NUMBER) {
        *events |= event_if(!format_has_nan(format), EVENT_INEXACT);
        return format_has_nan(format) ? format_nan(format) : 0;
    }
    if (term->special) {
        *events |= event_if(format->kind != FORMAT_IEEE, EVENT_OVERFLOW);
        return beyond_range(format, term->negative);
    }

    struct normal normal = normalise(format, (int128)term->sig, term_lsb(term), format->frac_bits);
    unsigned rounding = 0;

    normal.negative = term->negative;

    const uint64_t bits = round_and_pack(format, normal, format->frac_bits, mode, &rounding);

    *events |= rounding;
    if (format->kind == FORMAT_FNUZ && bits == sign && !(rounding & EVENT_OVERFLOW))
        return 0; /* FNUZ has no -0 */
    return bits;
}

static uint64_t pack_integer(const struct format *format, const struct term *term, int mode,
                             unsigned *events)
{
    const uint64_t limit = format->largest + term->negative;

    if (term->special == NOT_A_NUMBER) {
        *events |= EVENT_INEXACT;
        return 0;
    }

    struct kept kept = {.magnitude = UINT64_MAX};

    if (!term->special && term->exp <= format->frac_bits)
        kept = keep((uint64_t)term->sig, term->negative, term_lsb(term), mode);
    *events |= event_if(kept.dropped != 0, EVENT_INEXACT) |
               event_if(kept.magnitude > limit, EVENT_OVERFLOW) |
               event_if(term->sig && !kept.magnitude, EVENT_UNDERFLOW);
    return (uint64_t)with_sign(kept.magnitude > limit ? limit : kept.magnitude, term->negative) &
           format_mask(format);
}

double decode(const struct format *format, uint64_t bits)
{
    if (format->kind == FORMAT_INTEGER)
        return (double)unpack_integer(format, bits);

    const struct term term = unpack(format, bits);
    unsigned events = 0;
    const uint64_t host_bits = pack_term(&f64_format, &term, ROUND_RNE, &events);
    double value;

    memcpy(&value, &host_bits, sizeof value);
    return value;
}

uint64_t encode(const struct format *format, double value, int mode, unsigned *events)
{
    const struct format storage = format_storage(format);
    uint64_t host_bits;

    memcpy(&host_bits, &value, sizeof host_bits);

    const struct term term = unpack(&f64_format, host_bits);

    if (format->kind == FORMAT_INTEGER)
        return pack_integer(format, &term, mode, events);
    return pack_term(&storage, &term, mode, events);
}
