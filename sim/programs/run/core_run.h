/* A program on one matrix core. */
#ifndef RUN_CORE_RUN_H
#define RUN_CORE_RUN_H

#include "cosim/core_engine.h"
#include "files/registers.h"
#include "programs/run/warnings.h"

/* Start from all zeros, read the program and the registers, and open the engine. */
struct core_run {
    struct program program;
    struct register_file file; /* a run also names each register that it writes */
    struct core_engine engine;

    struct issue_time {
        uint64_t clock, stall; /* when a statement issued, and how long past its turn that was */
    } * issued;
    uint64_t matrix_instructions, busy, stalled[STALLS];
};

/* Warns of each missing wait state, and returns them as a JSON array. */
json_t *program_hazards(const struct program *program, const struct mfmasim_isa *isa);

/* False on a mismatch, or on Ctrl-C. */
bool core_run_issue(struct core_run *run, uint32_t mode, struct message *mismatch);

void core_run_free(struct core_run *run);

#endif
