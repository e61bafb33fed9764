/* Which matrix core to build: an architecture, and the formats that get dot units. */
#ifndef VERILATOR_CORE_CHOICE_H
#define VERILATOR_CORE_CHOICE_H

#include <jansson.h>

#include "tables/isa.h"

/* It cannot be copied, as its isa cannot. */
struct core_choice {
    struct mfmasim_isa isa;
    uint32_t formats;     /* a bit for each of the isa's */
    uint32_t rtl_formats; /* the same, as the RTL's parameter Formats */
};

/* Whether a command's argument names a core, and not a unit. */
bool names_a_core(const char *name);

/* `formats` has commas between names; NULL is all. */
bool core_choose(struct core_choice *core, const char *name, const char *formats,
                 struct message *error);

/* The names of those formats that are in a value of the RTL's Formats, as a new list. */
json_t *core_format_names(const struct core_choice *core, uint32_t rtl_formats);

#endif
