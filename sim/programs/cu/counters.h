/* A wave's accesses in flight, as vmcnt and lgkmcnt count them. */
#ifndef CU_COUNTERS_H
#define CU_COUNTERS_H

#include "programs/cu/wave_program.h"

enum { ACCESS_RING = 64 }; /* more than a counter holds */

/* Those to one memory, which complete in order. */
struct accesses {
    uint64_t issued;
    uint64_t awaited; /* those that an s_waitcnt has covered */
    uint64_t complete_at[ACCESS_RING];
};

/* The last load into a register. */
struct last_load {
    uint64_t number; /* among its counter's accesses, from 1 */
    enum counter counter;
    const struct position *at;
};

/* Start from all zeros. */
struct wave_counters {
    struct accesses accesses[COUNTERS];
    struct last_load load[REGISTERS];
};

static inline enum counter counter_of(const struct cu_instruction *access)
{
    const enum cu_form form = access->opcode->form;

    return form == FORM_GLOBAL_LOAD || form == FORM_GLOBAL_STORE ? VMCNT : LGKMCNT;
}

/* Whether the counter is too high on that clock for the instruction to issue. */
bool counter_holds(const struct wave_counters *counters, enum counter counter,
                   const struct cu_instruction *in, uint64_t clock);

void counters_note_access(struct wave_counters *counters, const struct wave_statement *access,
                          uint64_t complete_at);
void counters_note_waitcnt(struct wave_counters *counters, const struct cu_instruction *in);

/* Whatever the latency, a loaded register is off limits until an s_waitcnt covers its load. Only a
 * later load from the same memory may overwrite it. */
bool counters_allow(const struct wave_counters *counters, const struct wave_statement *statement,
                    struct message *error);

#endif
