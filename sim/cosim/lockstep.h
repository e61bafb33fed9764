/* Runs a batch through a device, with the C cycle model beside it on every clock. */
#ifndef COSIM_LOCKSTEP_H
#define COSIM_LOCKSTEP_H

#include "cosim/mismatch.h"
#include "cosim/stimulus/bins.h"
#include "engines/device.h"

struct lockstep_options {
    bool rtl_alone; /* no C model: only a hang or a result from nowhere is a mismatch */
    bool count_bins;
    bool calm;                          /* no gap, stall or reset */
    uint64_t record_from, record_until; /* the clocks to put in the device's waveform */
};

struct lockstep_report {
    uint64_t clocks, blocks;
    struct coverage coverage;
    struct mismatch mismatch; /* the first */
};

/* Sets each job's `result` to the device's, and marks those that diverged. A wrong value spoils
 * its own row; a wrong handshake ends the batch and spoils every row. */
void lockstep_run(struct batch *batch, struct device *device,
                  const struct lockstep_options *options, struct lockstep_report *report);

#endif
