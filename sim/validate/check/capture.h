/* Blocks and their results, from a logic analyser's samples of a design's ports. */
#ifndef CHECK_CAPTURE_H
#define CHECK_CAPTURE_H

#include "files/row.h"

struct capture_options {
    const char *path; /* a Vivado ILA CSV, or any CSV with one sample a line */
    const char *map;  /* "a=x,b=y,..."; NULL if the columns are named as mfma_dot's ports */
    int latency;      /* in clocks; -1: detect */
};

struct capture_findings {
    int latency;   /* the shortest */
    bool at_fault; /* the error is the design's: the handshake shows a lost or an extra result */
};

/* Hands each block to the sink as a row whose `d` is the device's result, and whose line is that of
 * the result. Blocks that only repeat the one before are left out, and reported through `skip`.
 * A fault of the design is reported after the last row. */
bool capture_read(const struct capture_options *options, const struct mfmasim_unit *unit,
                  const struct row_sink *sink, struct capture_findings *findings,
                  struct message *error);

#endif
