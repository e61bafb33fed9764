/* A waveform of a dot unit, with its GTKWave save file beside it. */
#ifndef COSIM_RECORDER_H
#define COSIM_RECORDER_H

#include "cosim/lockstep.h"
#include "engines/verilator/wave_files.h"
#include "waves/gtkw.h"

struct recorder {
    struct mfmasim_unit unit;
    struct device *device; /* NULL while closed */
    struct wave_files files;
    bool rtl_alone;
    uint64_t first_clock, clocks;
    bool ends_in_mismatch;
    uint64_t marked_clock;
    struct gtkw_marker marker[GTKW_MARKERS];
    int markers;
};

bool recorder_open(struct recorder *recorder, const struct builder *builder,
                   const struct mfmasim_unit *unit, const char *path, bool rtl_alone,
                   uint64_t first_clock, struct message *error);

/* Runs the batch again and records it from `first_clock` to its end, or to a little past
 * `mismatch` if that has been found. */
void recorder_add(struct recorder *recorder, struct batch *batch, const struct mismatch *mismatch);

/* Runs each block of a row through the empty pipeline, from a reset to its result, and names a
 * marker for each stage while markers last. Stops at a mismatch, which starts from all zeros. */
void recorder_add_blocks(struct recorder *recorder, const struct dot *dot,
                         struct mismatch *mismatch);

/* Puts both files in place. Does nothing to a recorder that is closed. */
bool recorder_close(struct recorder *recorder, struct message *error);

#endif
