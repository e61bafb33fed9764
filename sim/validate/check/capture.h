/* Checks the blocks and results in samples of a design's ports.
 *
 * Unless both `in_valid` and `out_valid` are there, a result belongs to the block `--latency`
 * lines above it. With both, results follow their blocks in order, and those in a window's first
 * `--latency` clocks belong to blocks from before it. Clocks on which `out_ready` stalls the
 * design are not counted, so all of its stages must stall together if several windows begin with
 * blocks in flight. A lost or extra result makes those after it mismatch; where the handshake
 * itself shows it, the line is named, and it counts as one more failure. So does a result that
 * follows a reset with no block before it, and a window that ends in a silence much longer than
 * the latency and than any stall that the design came back from.
 *
 * Without `--latency`, each latency from 0 to 256 is tried. A constant result matches at any of
 * them, so only *steps* count: places where the result changes, and is right before and after.
 * The latency with the most steps is taken, and every block is then checked at it. */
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
