#include "arith/round.h"

bool draw_goes_up(const struct mfmasim_unit *unit, int128 sum, int lsb, int place, uint32_t random)
{
    const int bits = unit->random_bits, shift = lsb - (place - bits);
    const uint128 magnitude = magnitude_of(sum);
    const uint128 cut =
        shift < 0 ? magnitude >> min_int(-shift, 127) : magnitude << min_int(shift, bits);

    return (((uint64_t)cut & low_bits(bits)) + random) >> bits;
}

uint64_t beyond_range(const struct format *format, bool negative)
{
    const uint64_t sign = negative ? format->sign_bit : 0;

    if (format->kind == FORMAT_IEEE)
        return sign | format_infinity(format);
    return format_has_nan(format) ? format_nan(format) : sign | format->largest;
}

uint64_t round_and_pack(const struct format *format, struct normal value, int bits, int mode,
                        unsigned *events)
{
    struct kept kept = keep(value.sig, value.negative, bits - value.frac, mode);
    const uint64_t sign = value.negative ? format->sign_bit : 0;

    kept.magnitude += value.goes_up;

    /* The hidden bit, and a carry out of it, add themselves to the exponent field. */
    const uint64_t field = (uint64_t)(value.exp - format_min_exp(format));
    const uint64_t magnitude =
        (field << format->frac_bits) + (kept.magnitude << (format->frac_bits - bits));

    *events |= event_if(kept.dropped != 0, EVENT_INEXACT) |
               event_if(kept.dropped == UINT64_C(1) << 63, EVENT_TIE) |
               event_if(kept.magnitude >> bits > 1, EVENT_ROUND_CARRY) |
               event_if(magnitude - 1 < format->fraction_mask, EVENT_SUBNORMAL_RESULT) |
               event_if((magnitude == 0) & (value.sig != 0), EVENT_UNDERFLOW);
    if (magnitude <= format->largest)
        return sign | magnitude;
    *events |= EVENT_OVERFLOW;
    return beyond_range(format, value.negative);
}

static uint64_t pack_special(const struct mfmasim_unit *unit, unsigned special)
{
    const uint64_t sign = unit->out.sign_bit, infinity = format_infinity(&unit->out);

    if (special != NOT_A_NUMBER)
        return special == MINUS_INFINITY ? sign | infinity : infinity;
    if (unit->nan == NAN_NVIDIA)
        return format_nan(&unit->out);
    return (unit->nan == NAN_AMD ? sign : 0) | infinity | FORMAT_BIT(unit->out.frac_bits - 1);
}

static bool rounds_toward_zero(int mode, bool negative)
{
    return mode == ROUND_RZ || mode == (negative ? ROUND_RU : ROUND_RD);
}

uint64_t round_result(const struct mfmasim_unit *unit, unsigned special, struct normal value,
                      unsigned *events)
{
    if (special)
        return pack_special(unit, special);

    const struct format *out = &unit->out;
    const uint64_t bits = round_and_pack(out, value, unit_out_bits(unit), unit->round, events);
    const uint64_t infinity = format_infinity(out), field = bits & infinity;

    if (field == infinity && unit->ieee && rounds_toward_zero(unit->round, value.negative))
        return (bits & out->sign_bit) | out->largest;
    return unit->flush && field == 0 ? bits & out->sign_bit : bits;
}
