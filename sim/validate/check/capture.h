/* Checks the blocks and results in samples of a design's ports. */
#ifndef CHECK_CAPTURE_H
#define CHECK_CAPTURE_H

#include "validate/check/check.h"

struct capture_options {
    const char *path;
    char *const *map; /* "a=x,b=y,..."; NULL if the signals have their usual names */
    int latency;      /* in clocks; -1: detect */
};

struct findings {
    bool at_fault;            /* the error is the design's, such as a lost or an extra result */
    size_t blocks, unchecked; /* of a capture: those that went in, and those with no result in it */
};

/* Blocks that only repeat the one before count once. A fault of the design is reported after the
 * last block. */
bool capture_check(struct check *check, const struct capture_options *options,
                   struct findings *findings, struct message *error);

#endif
