/* The record of a run on a compute unit: what each wave and matrix core did when (docs/waves.md).
 */
#ifndef CU_SCHEDULE_H
#define CU_SCHEDULE_H

#include "programs/cu/wave_program.h"

enum { SIMDS = 4, MOST_WAVES = 8 };

enum wave_state {
    /* Issuing an instruction of this kind. */
    DOING_MATRIX,
    DOING_VECTOR,
    DOING_SCALAR, /* also branches, s_nop, s_waitcnt, s_barrier and s_setprio */
    DOING_GLOBAL,
    DOING_LDS,

    /* Stalled, for this cause. */
    WAITING_MATRIX_CORE,
    WAITING_DEPENDENCE,
    WAITING_VMCNT,
    WAITING_LGKMCNT,
    WAITING_BARRIER,
    WAITING_ARBITRATION,
    WAITING_DRAIN,

    WAVE_STATES,
    FIRST_STALL = WAITING_MATRIX_CORE,
};

/* Also the JSON key of a stall. */
static inline const char *wave_state_name(enum wave_state state)
{
    static const char *const names[WAVE_STATES] = {"matrix",  "vector",    "scalar",      "global",
                                                   "lds",     "busy_unit", "dependence",  "vmcnt",
                                                   "lgkmcnt", "barrier",   "arbitration", "drain"};

    return names[state];
}

/* Clocks from `start` up to but not including `end`. */
struct wave_span {
    uint64_t start, end;
    uint32_t statement; /* the index of the one that issues or waits */
    enum wave_state state;
};

/* Its spans are in order and leave no gap from clock 0 to its s_endpgm. Each instruction but that
 * one has an issuing span of its own. */
struct wave_record {
    int simd;
    struct wave_span *span;
    size_t count, capacity;
};

/* One matrix instruction's `cycles`, from its issue. */
struct busy_span {
    uint64_t start, end;
    int wave;
};

struct simd_record {
    struct busy_span *span; /* in order; none overlap */
    size_t count, capacity;
};

struct schedule {
    const struct wave_program *program;
    const char *arch;
    uint64_t cycles; /* the clock of the last s_endpgm */
    int waves;
    struct wave_record wave[MOST_WAVES];
    struct simd_record simd[SIMDS];
};

static inline int simds_in_use(const struct schedule *schedule)
{
    return schedule->waves < SIMDS ? schedule->waves : SIMDS;
}

/* A stall that goes on from the last span, for the same cause and statement, lengthens that one. */
void schedule_add(struct wave_record *record, struct wave_span span);
void schedule_add_busy(struct simd_record *record, struct busy_span span);

/* Adds the clocks that the wave spent in each state. */
void schedule_count(const struct wave_record *record, uint64_t clocks[WAVE_STATES]);

uint64_t schedule_busy(const struct simd_record *record);

void schedule_free(struct schedule *schedule);

#endif
