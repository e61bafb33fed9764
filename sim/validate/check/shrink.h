/* Makes a failure as small as it will go. */
#ifndef CHECK_SHRINK_H
#define CHECK_SHRINK_H

#include "validate/check/moves.h"

enum { REACH = 32, LONGEST_SEQUENCE = 2 * REACH + 1 };

struct shrunk {
    /* Cases that give a wrong result when they are sent in a row: one if any fails alone, and none
     * if the failure takes more of its batch than LONGEST_SEQUENCE. For the caller to free. */
    struct case_list cases;
    size_t wrong;    /* among them */
    size_t original; /* among the check's failures */
};

/* A smaller case counts only if it misses in the same way, and needs no other class of values, so
 * that the search does not slide to another fault. */
bool shrink_failures(const struct check *check, int kind, struct shrunk *shrunk,
                     struct message *error);

#endif
