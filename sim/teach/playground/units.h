/* The tables of presets and keys, from which the page makes its menus and sliders. */
#ifndef PLAYGROUND_UNITS_H
#define PLAYGROUND_UNITS_H

#include <stdio.h>

#include "tables/unit.h"

/* The presets and the formats. */
void web_catalogue(FILE *out);

/* The unit's name, and each key of its family with the value and the range. */
void web_unit(FILE *out, const struct mfmasim_unit *unit);

#endif
