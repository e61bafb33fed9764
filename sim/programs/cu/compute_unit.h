/* Runs the waves of a compute unit, clock by clock (docs/waves.md). */
#ifndef CU_COMPUTE_UNIT_H
#define CU_COMPUTE_UNIT_H

#include "programs/cu/effects.h"
#include "programs/cu/schedule.h"
#include "programs/cu/wave_program.h"

enum { LDS_BYTES = 65536 };

struct memory_timing {
    uint64_t latency, bandwidth; /* clocks, and bytes a clock */
};

/* An instruction as it issues. */
struct cu_event {
    uint64_t clock;
    int wave;
    const struct wave_statement *statement;
    const mfmasim_registers *registers; /* the wave's, before it */
    const uint32_t *result;             /* a matrix instruction's D, register after register */
};

struct cu_setup {
    const struct mfmasim_isa *isa;
    const struct wave_program *program;
    int waves;
    uint32_t mode;
    uint64_t max_cycles;
    struct memory_timing timing[COUNTERS]; /* of global memory and of the LDS */
    struct byte_memory global;

    /* Sees every instruction, and ends the run by failing. */
    bool (*observe)(void *context, const struct cu_event *event, struct message *error);
    void *context;
};

/* `registers` has each wave's, from start to end. `schedule` is zeroed, and the caller frees it
 * even on failure. A fault of the program comes with its file and line. */
bool cu_run(const struct cu_setup *setup, struct wave_registers *registers,
            struct schedule *schedule, struct message *error);

#endif
