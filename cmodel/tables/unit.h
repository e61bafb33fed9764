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

static inline bool unit_is_scaled(const struct mfmasim_unit *unit)
{
    return unit->scale_block != UNSET;
}

/* Its scale_block, or 0 without one. */
static inline size_t unit_scale_span(const struct mfmasim_unit *unit)
{
    return unit_is_scaled(unit) ? (size_t)unit->scale_block : 0;
}

/* The format in which the multipliers see an operand of `stored` format. */
static inline const struct format *unit_factor_format(const struct mfmasim_unit *unit,
                                                      const struct format *stored)
{
    return unit->widen ? &f16_format : stored;
}

/* In the `late` family: the group of a block's product `index`. */
static inline int unit_group_of(const struct mfmasim_unit *unit, int index)
{
    return unit->group_by == GROUP_BY_RUN ? index / (unit->block / unit->groups)
                                          : index % unit->groups;
}

/* ... the bits that the sum of the groups keeps, and whether a stage forms that sum. */
static inline int unit_merge_bits(const struct mfmasim_unit *unit)
{
    return unit->merge_bits == UNSET ? unit->align_bits : unit->merge_bits;
}

static inline bool unit_merges(const struct mfmasim_unit *unit)
{
    return unit->groups > 1 || unit_merge_bits(unit) != unit->align_bits;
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
