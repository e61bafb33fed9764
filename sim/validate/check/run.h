/* Takes the cases of a check from where they are, and runs them. */
#ifndef CHECK_RUN_H
#define CHECK_RUN_H

#include "validate/check/capture.h"
#include "validate/check/check.h"

/* A capture if that has a path, or else `vectors`, or else directed and random cases. */
struct check_cases {
    struct capture_options capture;
    const char *vectors;
    uint64_t count, seed;
};

/* False if the cases could not all be run. */
bool check_run(struct check *check, const struct check_cases *cases, struct findings *findings,
               struct message *error);

#endif
