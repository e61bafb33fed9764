#include "cli/run_waves.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "base/output.h"
#include "cli/command.h"
#include "cli/rtl_options.h"
#include "cli/run_report.h"
#include "cli/run_waves_report.h"
#include "engines/verilator/core_rtl.h"
#include "engines/verilator/wave_files.h"
#include "files/registers.h"
#include "programs/cu/wait_states.h"
#include "programs/timeline/timeline.h"

enum { LONGEST_RUN = 10000000, LARGEST_TIMING = 1000000 };
enum { REGISTER_DUMP, MEMORY_DUMP, TIMELINE, OUTPUTS };

struct session {
    const struct run_request *request;
    struct wave_program program;
    struct cu_setup setup;
    struct register_file file;
    struct wave_registers registers[MOST_WAVES];
    struct schedule schedule;
    struct output output[OUTPUTS];

    struct wait_checker checker;
    json_t *hazards;

    struct builder builder;
    struct rig rig;
    struct matrix_replay replay;
    bool mismatch;
};

static bool read_numbers(const struct run_request *request, struct cu_setup *setup,
                         struct message *error)
{
    struct memory_timing *global = &setup->timing[VMCNT], *lds = &setup->timing[LGKMCNT];
    uint64_t waves = 0;

    *global = (struct memory_timing){.latency = 500, .bandwidth = 64};
    *lds = (struct memory_timing){.latency = 64, .bandwidth = 128};
    setup->max_cycles = 1000000;
    if (!option_number("waves", request->waves, 1, MOST_WAVES, &waves, error))
        return false;
    setup->waves = (int)waves;
    return option_number("memory-size", request->memory_size, 1, LARGEST_MEMORY,
                         &setup->global.size, error) &&
           option_number("memory-latency", request->memory_latency, 0, LARGEST_TIMING,
                         &global->latency, error) &&
           option_number("memory-bandwidth", request->memory_bandwidth, 1, LARGEST_TIMING,
                         &global->bandwidth, error) &&
           option_number("lds-latency", request->lds_latency, 0, LARGEST_TIMING, &lds->latency,
                         error) &&
           option_number("lds-bandwidth", request->lds_bandwidth, 1, LARGEST_TIMING,
                         &lds->bandwidth, error) &&
           option_number("max-cycles", request->max_cycles, 1, LONGEST_RUN, &setup->max_cycles,
                         error);
}

static bool load_registers(struct session *session, struct message *error)
{
    struct register_file *file = &session->file;

    if (session->request->load && !register_file_read(file, session->request->load, error))
        return false;
    for (int lane = 0; !file->named[0] && lane < LANES; lane++)
        file->registers.word[0][lane] = (uint32_t)lane;
    for (int wave = 0; wave < session->setup.waves; wave++) {
        session->registers[wave].vector = file->registers;
        session->registers[wave].scalar[0] = (uint32_t)wave;
        session->registers[wave].scalar[1] = (uint32_t)session->setup.waves;
    }
    return true;
}

static bool open_outputs(struct session *session, struct message *error)
{
    const struct run_request *request = session->request;
    const char *const paths[OUTPUTS] = {request->dump, request->dump_memory, request->timeline};

    if (request->timeline && !path_ends_in(request->timeline, ".svg"))
        return fail(error, "--timeline takes a name that ends in .svg, not '%s'",
                    request->timeline);
    if (request->wave && wave_kind_of(request->wave) != WAVE_VCD)
        return fail(error, "with --waves, --wave takes a name that ends in .vcd, not '%s'",
                    request->wave);
    if (request->dump_memory && strcmp(request->dump_memory, "-") == 0)
        return fail(error, "--dump-memory takes a file; standard output has the report");
    console_catch_interrupts();
    for (int i = 0; i < OUTPUTS; i++) {
        if (paths[i] && !output_open(&session->output[i], paths[i], error))
            return false;
    }
    return true;
}

static bool write_outputs(struct session *session, struct message *error)
{
    const struct run_request *request = session->request;
    struct output *output = session->output;

    if (request->dump) {
        session->file.registers = session->registers[0].vector;
        register_file_write(&session->file, output[REGISTER_DUMP].file);
    }
    if (request->dump_memory)
        fwrite(session->setup.global.byte, 1, session->setup.global.size, output[MEMORY_DUMP].file);
    if ((request->timeline && !timeline_svg(&session->schedule, output[TIMELINE].file, error)) ||
        (request->wave && !timeline_wave(&session->schedule, request->wave, error)))
        return false;
    if (request->wave)
        announce_wave(session->program.name, request->wave);
    return output_commit_all(output, OUTPUTS, error);
}

static bool open_replay(struct session *session, struct message *error)
{
    const struct mfmasim_isa *isa = session->setup.isa;

    session->builder.announce = announce_build;
    if (!core_builder_open(&session->builder, session->request->rtl, error))
        return false;

    struct core_device *device = core_rtl_start(&session->builder, isa->arch, error);

    if (!device)
        return false;
    rig_open(&session->rig, isa, true, device);
    session->replay = (struct matrix_replay){
        .rig = &session->rig, .program = &session->program, .mode = session->setup.mode};
    return true;
}

static struct statement plain_statement(const struct wave_statement *statement)
{
    return (struct statement){statement->in.word, statement->line, statement->text};
}

static void check_hazard(struct session *session, const struct cu_event *event)
{
    const struct wave_program *program = &session->program;
    struct hazard hazard;

    if (wait_checker_finds(&session->checker, event, &hazard)) {
        const struct statement producer = plain_statement(&program->statement[hazard.producer]),
                               consumer = plain_statement(event->statement);

        report_hazard(session->hazards, program->name, &producer, &consumer, hazard);
    }
}

static bool observe(void *context, const struct cu_event *event, struct message *error)
{
    struct session *session = context;
    const struct operation *op = &event->statement->in.op;

    if (console_interrupted())
        return fail(error, "interrupted");
    check_hazard(session, event);
    for (int i = 0; event->wave == 0 && i < op->d.count; i++)
        session->file.named[op->d.first + i] = true;
    if (session->replay.rig && op->kind == OP_MATRIX) {
        console_progress(-1, "%s, clock %" PRIu64, session->program.name, event->clock);
        session->mismatch = !replay_result(&session->replay, event, error);
    }
    return !session->mismatch;
}

static bool simulate(struct session *session, struct message *error)
{
    wait_checker_open(&session->checker, &session->program, session->setup.isa->arch);

    bool ok = cu_run(&session->setup, session->registers, &session->schedule, error);

    report_further_hazards(session->hazards, session->program.name);
    for (int simd = 0; ok && session->replay.rig && simd < SIMDS; simd++) {
        session->mismatch = !replay_timing(&session->replay, simd, error);
        ok = !session->mismatch && !console_interrupted();
    }
    console_clear();
    return ok;
}

static void report(const struct session *session, const char *mismatch)
{
    const struct waves_run run = {&session->program, &session->schedule,
                                  session->replay.rig ? &session->replay : NULL};

    if (session->request->as_json) {
        json_t *summary =
            mismatch ? json_pack("{so?}", "mismatch", json_string(mismatch)) : waves_json(&run);

        json_object_set(summary, "hazards", session->hazards);
        json_print(summary);
    } else if (mismatch) {
        puts(mismatch);
    } else {
        waves_print(&run, session->request->listing);
    }
}

static void close_session(struct session *session)
{
    rig_close(&session->rig);
    if (session->rig.device)
        session->rig.device->destroy(session->rig.device);
    builder_close(&session->builder);
    for (int i = 0; i < OUTPUTS; i++)
        output_discard(&session->output[i]);
    json_decref(session->hazards);
    schedule_free(&session->schedule);
    wave_program_free(&session->program);
    free(session->replay.issued);
    wait_checker_close(&session->checker);
    free(session->setup.global.byte);
    free(session);
}

int run_waves(const struct run_request *request, const struct mfmasim_isa *isa, enum engine engine,
              const char *path, struct message *error)
{
    struct session *session = allocate(1, sizeof *session);

    session->request = request;
    session->hazards = json_array();
    session->setup = (struct cu_setup){.isa = isa,
                                       .program = &session->program,
                                       .mode = request->fp16_ovfl ? MFMASIM_FP16_OVFL : 0,
                                       .observe = observe,
                                       .context = session};

    const bool ok = (engine != RTL_ALONE || fail(error, "with --waves, --engine is c or lockstep: "
                                                        "the RTL is the matrix core alone")) &&
                    read_numbers(request, &session->setup, error) &&
                    wave_program_read(&session->program, isa, path, report_warning, error) &&
                    load_registers(session, error) &&
                    byte_memory_load(&session->setup.global, request->memory, error) &&
                    open_outputs(session, error) &&
                    (engine != LOCKSTEP || open_replay(session, error)) &&
                    simulate(session, error) && write_outputs(session, error);
    const int status = ok ? STATUS_OK : session->mismatch ? STATUS_MISMATCH : STATUS_ERROR;

    if (status != STATUS_ERROR)
        report(session, ok ? NULL : error->text);
    close_session(session);
    return status;
}
