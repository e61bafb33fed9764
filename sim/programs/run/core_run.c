#include "programs/run/core_run.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/console.h"
#include "base/interrupt.h"
#include "base/memory.h"

static struct operation operation_of(const struct mfmasim_isa *isa,
                                     const struct statement *statement)
{
    struct operation op;
    struct message unused;

    encoding_decode(isa, statement->code, &op, &unused);
    return op;
}

json_t *program_hazards(const struct program *program, const struct mfmasim_isa *isa)
{
    struct hazard_window window = {0};
    json_t *list = json_array();

    for (size_t i = 0; i < program->count; i++) {
        const struct operation op = operation_of(isa, &program->statement[i]);
        const struct hazard hazard = hazard_check(&window, isa->arch, &op);

        hazard_note(&window, &op, i);
        if (hazard.needed > hazard.found)
            warn_of_hazard(list, &program->statement[hazard.producer], &program->statement[i],
                           hazard);
    }
    warn_of_further_hazards(list, program->name);
    return list;
}

/* The statement has just issued. The issue rules say what held it up. */
static void count(struct core_run *run, struct issue_state *issue, size_t index)
{
    const struct mfmasim_isa *isa = run->engine.rig.isa;
    const struct operation op = operation_of(isa, &run->program.statement[index]);
    const uint64_t clock = run->engine.rig.clock - 1;
    enum stall cause = STALL_NONE;

    run->issued[index] =
        (struct issue_time){clock, clock > issue->next_issue ? clock - issue->next_issue : 0};
    issue_clock(issue, isa->arch, &op, &cause);
    issue_note(issue, isa->arch, &op, clock);
    run->stalled[cause] += run->issued[index].stall;
    if (op.kind == OP_MATRIX) {
        run->matrix_instructions++;
        run->busy += (uint64_t)op.instruction->cycles;
    }
    for (int reg = op.d.first; reg < op.d.first + op.d.count; reg++)
        run->file.named[reg] = true;
}

bool core_run_issue(struct core_run *run, uint32_t mode, struct message *mismatch)
{
    const struct program *program = &run->program;
    struct rig *rig = &run->engine.rig;
    struct issue_state issue = {0};

    for (int reg = 0; reg < REGISTERS; reg++) {
        if (run->file.named[reg])
            rig_write(rig, reg, run->file.registers.word[reg]);
    }
    run->issued = allocate(program->count, sizeof *run->issued);
    for (size_t i = 0; i < program->count; i++) {
        const struct position *at = &program->statement[i].at;

        if (interrupted())
            return false;
        if (i % 256 == 255)
            console_progress((double)i / (double)program->count, "%s", program->name);
        if (run->engine.recorder.device)
            *rig->device->line_i = (uint32_t)at->main_line;
        if (!rig_issue_code(rig, program->statement[i].code, mode, mismatch))
            return at->line
                       ? fail_at(mismatch, "%s, while line %" PRIu64 " waited to issue: ", at->file,
                                 at->line)
                       : fail_at(mismatch, "%s, after the last line: ", at->file);
        count(run, &issue, i);
    }
    return rig_drain(rig, mismatch) && rig_registers_agree(rig, mismatch);
}

void core_run_free(struct core_run *run)
{
    core_engine_close(&run->engine);
    program_free(&run->program);
    free(run->issued);
}
