/* From what a user types to a preset or an architecture. */
#ifndef TABLES_NAMES_H
#define TABLES_NAMES_H

#include "tables/preset.h"

/* `name` is in lower case. It may start with a device in place of the architecture, and name two
 * equal formats once. NULL on failure. */
const struct preset *preset_find(const char *name, struct message *error);

/* The architecture of a device or compiler target; any other name comes back as it is. */
const char *architecture_of(const char *device);

/* Offers each device whose architecture starts with `family`, followed by `ending`. */
void suggest_device(struct suggestion *suggestion, const char *family, const char *ending);

#endif
