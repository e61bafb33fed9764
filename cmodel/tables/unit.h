/* A unit is data: a preset's row, with any of its fields changed. */
#ifndef TABLES_UNIT_H
#define TABLES_UNIT_H

#include "tables/key.h"

/* Reads "PRESET,key=value,..." in any letter case. */
bool unit_parse(const char *name, struct mfmasim_unit *unit, struct message *error);

/* Names a unit whose fields were changed, and checks it. Keys that its family lacks are reset. */
bool unit_rename(struct mfmasim_unit *unit, struct message *error);

/* Whether blocks add into an accumulator of their own, which is then promoted into c. */
static inline bool unit_has_inner(const struct mfmasim_unit *unit)
{
    return unit->acc != UNSET || unit->promote != UNSET || unit->family == FAMILY_FIXED;
}

static inline bool unit_is_stochastic(const struct mfmasim_unit *unit)
{
    return unit->round == ROUND_SR || (unit->promote_round == ROUND_SR && unit_has_inner(unit));
}

/* The unit as which its blocks run: `out` is the inner accumulator's format. */
struct mfmasim_unit unit_inner(const struct mfmasim_unit *unit);

/* The unit whose final rounding is that of a promotion. */
struct mfmasim_unit unit_promoter(const struct mfmasim_unit *unit);

/* The exponents of the sign bit and the last bit of the `fixed` family's register. */
struct bit_span {
    int msb, lsb;
};

struct bit_span unit_register(const struct mfmasim_unit *unit);

/* Fraction bits that the final rounding keeps. With `acc`, that is the promotion's. */
static inline int unit_out_bits(const struct mfmasim_unit *unit)
{
    return unit->out_bits == UNSET || unit->acc != UNSET ? unit->out.frac_bits : unit->out_bits;
}

bool unit_is_preset(const struct mfmasim_unit *unit);

/* True if a, b and out differ in name at most. */
bool unit_same_formats(const struct mfmasim_unit *x, const struct mfmasim_unit *y);

#endif
