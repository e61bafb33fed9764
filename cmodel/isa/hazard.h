/* Checking instructions against AMD's wait states. */
#ifndef ISA_HAZARD_H
#define ISA_HAZARD_H

#include "isa/operation.h"
#include "tables/hazards.h"

enum { MOST_WRITTEN = 2, MOST_READ = 4, DOT_ADDEND = 2 /* its place among the reads */ };

/* All that the rules ask of an instruction. A load is
 * {.party = BY_MEMORY, .waits = 1, .writes = {data}, .reads = {address}}, and a scalar instruction
 * is {.waits = 1}. */
struct footprint {
    unsigned party;
    int waits; /* the wait states that it counts for; at least 1 */
    struct range writes[MOST_WRITTEN], reads[MOST_READ];
    bool writes_exec;
    struct range wide_data; /* of a store */
    int dot;                /* a v_dot's mnemonic, as any number but 0 */

    /* Of a matrix instruction, whose D is writes[0]. */
    struct range c;
    int passes;
};

struct footprint footprint_of(const struct operation *op);

/* In place of a register, for the rules that need no shared one. */
enum { HAZARD_EXEC = -1, HAZARD_ISSUE = -2 };

/* The rules in groups, by which users name them. */
enum hazard_kind {
    HAZARD_READ_RESULT,
    HAZARD_OVERWRITE_RESULT,
    HAZARD_OVERLAP_C,
    HAZARD_OVERWRITE_C,
    HAZARD_FRESH_OPERAND,
    HAZARD_AFTER_EXEC,
    HAZARD_AFTER_F64,
    HAZARD_AFTER_DOT,
    HAZARD_AFTER_STORE,
    HAZARD_KINDS
};

struct hazard {
    enum hazard_kind kind;
    int needed, found; /* wait states; all is well unless `needed` is more */
    int least;         /* below `needed` where AMD's guide and LLVM disagree */
    int reg;           /* the first that the two share, HAZARD_EXEC or HAZARD_ISSUE */
    bool consumer_writes, producer_writes;
    int busy_clocks;   /* the least that matrix instructions in between make the gap last, or 0 */
    uint64_t producer; /* the caller's tag */
};

/* What lies between a producer and a consumer. */
struct gap {
    int waits;
    unsigned parties;

    /* From the producer's issue, the soonest clock of the next one, and of the next matrix one. */
    int clock, matrix_clock;
};

static inline struct gap gap_behind(const struct footprint *producer)
{
    return (struct gap){.clock = PASS_CLOCKS, .matrix_clock = PASS_CLOCKS * producer->passes};
}

struct gap gap_after(struct gap gap, const struct footprint *passed);

/* Calls `visit` for each way in which the two are too close. */
void hazards_between(const struct architecture *arch, const struct footprint *producer,
                     struct gap gap, const struct footprint *consumer,
                     void (*visit)(void *context, struct hazard hazard), void *context);

/* The instructions of a straight run that are still near enough to matter. Start from all zeros. */
struct hazard_window {
    struct {
        struct footprint footprint;
        uint64_t tag;
    } recent[LONGEST_WAIT];
    uint64_t count;
};

/* The hazard that the instruction would be furthest from clearing if it came next. */
struct hazard hazard_check_footprint(const struct hazard_window *window,
                                     const struct architecture *arch, const struct footprint *next);

void hazard_note_footprint(struct hazard_window *window, const struct footprint *next,
                           uint64_t tag);

/* The same for an instruction of the core. */
struct hazard hazard_check(const struct hazard_window *window, const struct architecture *arch,
                           const struct operation *op);

void hazard_note(struct hazard_window *window, const struct operation *op, uint64_t tag);

#endif
