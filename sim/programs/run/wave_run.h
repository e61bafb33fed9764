/* A program on the waves of a compute unit, with its hazards and its replay on the RTL. */
#ifndef RUN_WAVE_RUN_H
#define RUN_WAVE_RUN_H

#include "cosim/core_engine.h"
#include "files/registers.h"
#include "programs/cu/matrix_replay.h"
#include "programs/cu/wait_states.h"
#include "programs/run/warnings.h"

/* Start from all zeros but for the first group. The run adds itself and the program to `setup`. */
struct wave_run {
    struct wave_program program;
    struct cu_setup setup;
    struct register_file file; /* every wave starts from it, and wave 0 leaves its own there */
    struct core_engine engine; /* if it is open, it replays the matrix instructions */
    json_t *hazards;

    struct wave_registers registers[MOST_WAVES];
    struct schedule schedule;
    struct wait_checker checker;
    struct matrix_replay replay;
    bool mismatch; /* the error is a difference from the RTL */
};

bool wave_run_simulate(struct wave_run *run, struct message *error);

void wave_run_free(struct wave_run *run);

#endif
