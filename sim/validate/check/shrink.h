/* Makes a failure as small as it will go. */
#ifndef CHECK_SHRINK_H
#define CHECK_SHRINK_H

#include "validate/check/moves.h"

enum { REACH = 32, LONGEST_SEQUENCE = 2 * REACH + 1 };

/* Leaves in `smallest`, which has room for LONGEST_SEQUENCE, cases that give a wrong result when
 * they are sent in a row: one case if any fails alone, and none if the failure takes more of its
 * batch than that. *origin is the place of the failure that they come from. */
bool shrink_failures(const struct check *check, struct case_list *smallest, const char **origin,
                     struct message *error);

/* The index of the first wrong result, or `count`. */
size_t first_wrong(const struct reference *reference, const struct query *queries, size_t count);

#endif
