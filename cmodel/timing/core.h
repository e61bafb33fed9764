/* The cycle model of a matrix core (docs/core.md). It cannot be copied. */
#ifndef TIMING_CORE_H
#define TIMING_CORE_H

#include "isa/execute.h"
#include "timing/issue.h"

/* The results of one slot. */
struct slot {
    bool writes; /* it is its results' last step */
    bool wide;   /* f64: `reg` and the next */
    int reg, half;
    int lanes; /* from that half on: DOT_UNITS, or the whole register */

    const struct format *out;
    const uint64_t *value; /* one a lane, ready by the clock of the write */
};

struct vector_write {
    bool valid;
    int reg;
    uint32_t lane[LANES];
};

/* A matrix instruction that has its operands. */
struct runner {
    struct issued issued;
    struct factors factors;

    /* Each slot of a first step leaves its C here, and the last of a loop turns them all into D,
     * which is before any of them is written. */
    uint64_t values[MOST_RESULT_ITEMS][LANES];
};

enum {
    RUNNERS = 2,      /* the results of the one before are written during the next */
    VECTOR_RING = 16, /* more than the longest wait for a write */
};

struct mfmasim_core {
    const struct mfmasim_isa *isa;
    uint64_t clock;
    struct issue_state issue;

    struct encoding code; /* the prefix that the core holds, and the word on the pins; decoded: */
    struct operation offered;
    bool illegal, offers_prefix;

    /* The last instruction reads its operands while an earlier one has the dot units. */
    struct issued reading;
    uint32_t reading_mode;
    struct latched latched;
    struct runner runner[RUNNERS];
    unsigned started;

    /* Both are indexed by the clock on which they write. */
    struct slot slot[RESULT_LATENCY];
    struct vector_write vector[VECTOR_RING];

    mfmasim_registers registers;
};

/* `core` is zeroed. */
void core_init(struct mfmasim_core *core, const struct mfmasim_isa *isa);

/* Drops the instructions in flight. The registers stay as they are. */
void core_reset(struct mfmasim_core *core);

void core_settle(struct mfmasim_core *core, mfmasim_core_pins *pins);

/* The rising edge, for settled pins. */
void core_clock(struct mfmasim_core *core, const mfmasim_core_pins *pins);

/* What that edge will write. */
static inline const struct slot *core_result(const struct mfmasim_core *core)
{
    return &core->slot[core->clock % RESULT_LATENCY];
}

static inline const struct vector_write *core_vector_write(const struct mfmasim_core *core)
{
    return &core->vector[core->clock % VECTOR_RING];
}

#endif
