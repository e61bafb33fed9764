#include "programs/run/wave_run.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/console.h"

static void load_registers(struct wave_run *run)
{
    for (int lane = 0; !run->file.named[0] && lane < LANES; lane++)
        run->file.registers.word[0][lane] = (uint32_t)lane;
    for (int wave = 0; wave < run->setup.waves; wave++) {
        run->registers[wave].vector = run->file.registers;
        run->registers[wave].scalar[0] = (uint32_t)wave;
        run->registers[wave].scalar[1] = (uint32_t)run->setup.waves;
    }
}

static struct statement plain(const struct wave_statement *statement)
{
    return (struct statement){statement->in.code, statement->at, statement->text};
}

static bool observe(void *context, const struct cu_event *event, struct message *error)
{
    struct wave_run *run = context;
    const struct operation *op = &event->statement->in.op;
    struct hazard hazard;

    if (wait_checker_finds(&run->checker, event, &hazard)) {
        const struct statement pair[] = {plain(&run->program.statement[hazard.producer]),
                                         plain(event->statement)};

        warn_of_hazard(run->hazards, &pair[0], &pair[1], hazard);
    }
    for (int i = 0; event->wave == 0 && i < op->d.count; i++)
        run->file.named[op->d.first + i] = true;
    if (run->replay.rig && op->kind == OP_MATRIX) {
        console_progress(-1, "%s, clock %" PRIu64, run->program.name, event->clock);
        run->mismatch = !replay_result(&run->replay, event, error);
    }
    return !run->mismatch;
}

bool wave_run_simulate(struct wave_run *run, struct message *error)
{
    run->setup.program = &run->program;
    run->setup.observe = observe;
    run->setup.context = run;
    if (run->engine.device)
        run->replay = (struct matrix_replay){.rig = &run->engine.rig, .mode = run->setup.mode};
    load_registers(run);
    wait_checker_open(&run->checker, &run->program, run->setup.isa->arch);

    bool ok = cu_run(&run->setup, run->registers, &run->schedule, error);

    warn_of_further_hazards(run->hazards, run->program.name);
    for (int simd = 0; ok && run->replay.rig && simd < SIMDS; simd++) {
        run->mismatch = !replay_timing(&run->replay, simd, error);
        ok = !run->mismatch;
    }
    run->file.registers = run->registers[0].vector;
    console_clear();
    return ok;
}

void wave_run_free(struct wave_run *run)
{
    core_engine_close(&run->engine);
    schedule_free(&run->schedule);
    wave_program_free(&run->program);
    wait_checker_close(&run->checker);
    free(run->replay.issued);
    free(run->setup.global.byte);
}
