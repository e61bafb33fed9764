/* A matrix core to run instructions on: the C model, the RTL, or both in lockstep. */
#ifndef COSIM_RIG_H
#define COSIM_RIG_H

#include "engines/core_device.h"
#include "timing/core.h"

struct rig {
    const struct mfmasim_isa *isa;
    struct mfmasim_core *model; /* either may be NULL */
    struct core_device *device;
    uint64_t clock; /* instruction clocks so far; the host's take none */
};

/* An idle core whose registers are zero. The rig borrows `device`, and records its clocks if that
 * has a waveform. */
void rig_open(struct rig *rig, const struct mfmasim_isa *isa, bool with_model,
              struct core_device *device);
void rig_close(struct rig *rig);

/* One clock of reset, which drops the instructions in flight and keeps the registers. */
bool rig_reset(struct rig *rig, struct message *mismatch);

/* The core must be idle for these three. With both sides, a read is the RTL's. */
void rig_write(struct rig *rig, int reg, const uint32_t lanes[LANES]);
void rig_read(struct rig *rig, int reg, uint32_t lanes[LANES]);
bool rig_registers_agree(struct rig *rig, struct message *mismatch);

/* One clock, as by mfmasim_core_step. False if C and RTL differ in the handshake or in a write. */
bool rig_step(struct rig *rig, mfmasim_core_pins *pins, struct message *mismatch);

/* Offers a word until it issues, which is then on clock rig->clock - 1. A hang is a mismatch too.
 */
bool rig_issue(struct rig *rig, uint64_t word, uint32_t mode, struct message *mismatch);

/* The same for a word that may have a prefix to offer first. */
bool rig_issue_code(struct rig *rig, struct encoding code, uint32_t mode, struct message *mismatch);

/* Runs until the clock on which the core is idle, and stops before that one. */
bool rig_drain(struct rig *rig, struct message *mismatch);

#endif
