/* The one rounder: keeping bits, normalising, and packing a result. */
#ifndef ARITH_ROUND_H
#define ARITH_ROUND_H

#include "arith/event.h"
#include "arith/term.h"
#include "tables/unit.h"

/* Whether a truncated magnitude goes up by one. `guard` is the first dropped bit, and
 * `sticky` the OR of the others. */
static inline bool rounds_away(int mode, bool negative, bool odd, bool guard, bool sticky)
{
    switch (mode) {
    case ROUND_RNE:
        return guard & (sticky | odd);
    case ROUND_RNA:
        return guard;
    case ROUND_RD:
        return (guard | sticky) & negative;
    case ROUND_RU:
        return (guard | sticky) & !negative;
    case ROUND_RO:
        return (guard | sticky) & !odd;
    default:
        return false;
    }
}

struct kept {
    uint64_t magnitude; /* rounded */
    uint64_t whole;     /* truncated */
    uint64_t dropped;   /* the bits below it, from the top; not 0 if anything was lost */
};

/* +-magnitude / 2^drop, rounded to an integer. The magnitude is below 2^62, and drop >= 0. */
static inline struct kept drop_bits(uint64_t magnitude, bool negative, int drop, int mode)
{
    const int count = min_int(drop, 63);
    const uint64_t whole = magnitude >> count, dropped = (magnitude << 1) << (63 - count);

    return (struct kept){whole +
                             rounds_away(mode, negative, whole & 1, dropped >> 63, dropped << 1),
                         whole, dropped};
}

/* +-magnitude * 2^shift, rounded to an integer. Both are below 2^62. */
static inline struct kept keep(uint64_t magnitude, bool negative, int shift, int mode)
{
    return drop_bits(magnitude << min_int(max_int(shift, 0), 63), negative, max_int(-shift, 0),
                     mode);
}

/* The same for a signed sum below 2^126. Sets *inexact if bits are lost. */
SPECIALISED int128 keep_sum(int128 sum, int shift, int mode, bool *inexact)
{
    enum { SMALL_BITS = 40, SMALL_SHIFT = 62 - SMALL_BITS };
    const uint128 magnitude = magnitude_of(sum);

    if (magnitude >> SMALL_BITS == 0 && shift <= SMALL_SHIFT) { /* as most are: 64 bits will do */
        const struct kept kept = keep((uint64_t)magnitude, sum < 0, shift, mode);

        *inexact |= kept.dropped != 0;
        return with_sign(kept.magnitude, sum < 0);
    }

    const int drop = min_int(max_int(-shift, 0), 127);
    const uint128 whole = (magnitude >> drop) << min_int(max_int(shift, 0), 127);
    const uint128 dropped = (magnitude << 1) << (127 - drop);
    const bool guard = dropped >> 127, sticky = dropped << 1;

    *inexact |= guard | sticky;
    return with_sign128(whole + rounds_away(mode, sum < 0, whole & 1, guard, sticky), sum < 0);
}

/* The number +-sig * 2^(exp - frac), where exp is that of the leading one, or a format's
 * smallest if that is higher. */
struct normal {
    uint64_t sig;
    int exp;
    short frac; /* so that the whole is passed in two registers */
    bool negative;
    bool goes_up; /* in stochastic rounding */
};

/* sum * 2^lsb, rounded to odd two bits past `bits`: enough to round to `bits` in any mode. */
SPECIALISED struct normal normalise(const struct format *format, int128 sum, int lsb, int bits)
{
    const int lead = sum ? lsb + leading_bit(magnitude_of(sum)) : NO_EXP;
    const int exp = max_int(lead, format_min_exp(format));
    const int frac = bits + 2;
    bool inexact = false;
    const int128 sig = keep_sum(sum, lsb - (exp - frac), ROUND_RO, &inexact);

    return (struct normal){(uint64_t)magnitude_of(sig), exp, (short)frac, sum < 0};
}

/* Whether stochastic rounding takes the magnitude of sum * 2^lsb up to a multiple of 2^place. */
bool draw_goes_up(const struct mfmasim_unit *unit, int128 sum, int lsb, int place, uint32_t random);

/* sum * 2^lsb, ready for the unit's final rounding. */
static inline struct normal normalise_result(const struct mfmasim_unit *unit, int128 sum, int lsb,
                                             uint32_t random)
{
    struct normal normal = normalise(&unit->out, sum, lsb, unit_out_bits(unit));

    if (unit->round == ROUND_SR)
        normal.goes_up = draw_goes_up(unit, sum, lsb, normal.exp - unit_out_bits(unit), random);
    return normal;
}

/* What overflow gives: infinity, or failing that NaN, or failing that the largest number. */
uint64_t beyond_range(const struct format *format, bool negative);

/* Rounds to `bits` fraction bits and packs, with the sign even if the result is 0. `format` has no
 * ignored bits. */
uint64_t round_and_pack(const struct format *format, struct normal value, int bits, int mode,
                        unsigned *events);

/* The unit's final rounding and flush, or the pattern of `special` if that is not FINITE. */
uint64_t round_result(const struct mfmasim_unit *unit, unsigned special, struct normal value,
                      unsigned *events);

#endif
