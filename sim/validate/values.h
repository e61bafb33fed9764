/* The values that a design claims to handle, and those that a case needs. */
#ifndef VALIDATE_VALUES_H
#define VALIDATE_VALUES_H

#include "engines/subject.h"

/* Each includes those after it. Zeros are normal, and so is every integer. */
enum values { VALUES_ALL, VALUES_FINITE, VALUES_NORMAL, VALUE_CLASSES };

extern const char *const values_names[VALUE_CLASSES];

/* The narrowest class that holds a row's operands and every result on its way. */
enum values values_of(const struct mfmasim_unit *unit, unsigned events, uint64_t result);
enum values values_of_row(const struct mfmasim_unit *unit, const struct dot *row, uint64_t *result);

/* Makes +0 of each operand outside the class. The query owns its patterns. */
void values_limit(const struct mfmasim_unit *unit, enum values values, struct query *query);

#endif
