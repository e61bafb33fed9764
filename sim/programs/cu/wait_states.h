/* Finds missing wait states along the paths that the waves take. */
#ifndef CU_WAIT_STATES_H
#define CU_WAIT_STATES_H

#include "isa/hazard.h"
#include "programs/cu/compute_unit.h"

/* The statements that came before one, the latest first, numbered from 1. */
struct approach {
    uint32_t statement[LONGEST_WAIT];
};

struct wait_checker {
    const struct wave_program *program;
    const struct architecture *arch;
    struct hazard_window window[MOST_WAVES];
    struct approach approach[MOST_WAVES];

    /* Of each statement. A loop is checked once, not on every turn. */
    struct approach *cleared;
    bool *reported;
};

void wait_checker_open(struct wait_checker *checker, const struct wave_program *program,
                       const struct architecture *arch);
void wait_checker_close(struct wait_checker *checker);

/* Takes every instruction as it issues. True for a statement's first hazard, whose `producer` is
 * the index of a statement. */
bool wait_checker_finds(struct wait_checker *checker, const struct cu_event *event,
                        struct hazard *hazard);

#endif
