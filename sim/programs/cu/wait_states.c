#include "programs/cu/wait_states.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void wait_checker_open(struct wait_checker *checker, const struct wave_program *program,
                       const struct architecture *arch)
{
    *checker = (struct wait_checker){
        .program = program,
        .arch = arch,
        .cleared = allocate(program->count, sizeof *checker->cleared),
        .reported = allocate(program->count, sizeof *checker->reported),
    };
}

void wait_checker_close(struct wait_checker *checker)
{
    free(checker->cleared);
    free(checker->reported);
}

static struct footprint footprint_in_wave(const struct cu_instruction *in)
{
    const bool is_wide = in->opcode->form == FORM_GLOBAL_STORE && in->op.b.count > 2;

    if (cu_is_access(in))
        return (struct footprint){.party = BY_MEMORY,
                                  .waits = 1,
                                  .writes = {in->op.d},
                                  .reads = {in->op.a, in->op.b},
                                  .wide_data = is_wide ? in->op.b : (struct range){0}};
    return footprint_of(&in->op);
}

bool wait_checker_finds(struct wait_checker *checker, const struct cu_event *event,
                        struct hazard *hazard)
{
    const size_t index = (size_t)(event->statement - checker->program->statement);
    const struct footprint footprint = footprint_in_wave(&event->statement->in);
    struct hazard_window *window = &checker->window[event->wave];
    struct approach *approach = &checker->approach[event->wave];
    bool found = false;

    if (!checker->reported[index] &&
        memcmp(approach, &checker->cleared[index], sizeof *approach) != 0) {
        *hazard = hazard_check_footprint(window, checker->arch, &footprint);
        found = checker->reported[index] = hazard->needed > hazard->found;
        checker->cleared[index] = *approach;
    }
    hazard_note_footprint(window, &footprint, index);
    memmove(approach->statement + 1, approach->statement,
            sizeof approach->statement - sizeof *approach->statement);
    approach->statement[0] = (uint32_t)index + 1;
    return found;
}
