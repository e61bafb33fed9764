/* A unit is data: a preset's row, with any of its fields changed. */
#ifndef TABLES_UNIT_H
#define TABLES_UNIT_H

#include "tables/key.h"

/* Reads "PRESET,key=value,..." in any letter case. */
bool unit_parse(const char *name, struct mfmasim_unit *unit, struct message *error);

/* Names a unit whose fields were changed, and checks it. Keys that its family lacks are reset. */
bool unit_rename(struct mfmasim_unit *unit, struct message *error);

/* Fraction bits that the final rounding keeps. */
static inline int unit_out_bits(const struct mfmasim_unit *unit)
{
    return unit->out_bits == UNSET ? unit->out.frac_bits : unit->out_bits;
}

bool unit_is_preset(const struct mfmasim_unit *unit);

/* True if a, b and out differ in name at most. */
bool unit_same_formats(const struct mfmasim_unit *x, const struct mfmasim_unit *y);

#endif
