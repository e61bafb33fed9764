/* Runs the rows of vector files and capture folders through a checker, and scores them. */
#ifndef COSIM_REPLAY_H
#define COSIM_REPLAY_H

#include "base/process.h"
#include "cosim/checker.h"

struct replay_request {
    const struct strings *paths; /* none: the built-in vectors */
    char *unit;                  /* replaces that of every row; may be NULL */
    char *only;                  /* a pattern for the units to keep; may be NULL */
};

/* Adds to `report` the rows counted by unit and level of evidence, and the files skipped. */
bool replay_run(struct checker *checker, const struct replay_request *request, json_t *report,
                struct message *error);

#endif
