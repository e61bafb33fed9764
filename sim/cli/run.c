#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "cli/command.h"
#include "cli/rtl_options.h"
#include "cli/run_report.h"
#include "cli/run_waves.h"
#include "cosim/rig.h"
#include "engines/verilator/core_recorder.h"
#include "files/registers.h"

struct session {
    const struct run_request *request;
    int engine;
    struct mfmasim_isa isa;
    struct program program;
    struct register_file file;
    struct output dump;

    struct builder builder;
    struct core_recorder recorder;
    struct core_device *device; /* unless the recorder has one */
    struct rig rig;
    uint64_t *clock; /* of each statement's issue */
};

static bool check_request(struct session *session, const char *path, struct message *error)
{
    static const char *const engines[ENGINES] = {"lockstep", "c", "rtl"};
    const struct run_request *request = session->request;

    session->engine = request->waves ? MODEL_ALONE : LOCKSTEP;
    if (!request->arch)
        return fail(error, "--arch is missing: cdna1, cdna2, cdna3, or a device such as mi300x");
    if (!isa_init(&session->isa, request->arch, error) ||
        (request->engine &&
         !choose("--engine", request->engine, engines, ENGINES, &session->engine, error)))
        return false;
    if (request->load && strcmp(request->load, "-") == 0 && strcmp(path, "-") == 0)
        return fail(error, "the program and --load cannot both be standard input");
    if (request->fp16_ovfl && !session->isa.arch->has_fp16_ovfl)
        return fail(error, "--fp16-ovfl changes the matrix instructions of cdna3 only");
    if (request->as_json && request->dump && strcmp(request->dump, "-") == 0)
        return fail(error, "--json and --dump cannot both have standard output");
    return check_rtl_options(session->engine != MODEL_ALONE, request->rtl,
                             request->waves ? NULL : request->wave, error);
}

/* `options` are those that only --waves gives a meaning. */
static bool check_none_given(const struct poptOption *options, struct message *error)
{
    for (; options->arg; options++) {
        if (*(char **)options->arg)
            return fail(error, "--%s needs --waves N", options->longName);
    }
    return true;
}

static bool open_rig(struct session *session, struct message *error)
{
    const struct run_request *request = session->request;
    const bool with_model = session->engine != RTL_ALONE;

    session->builder.announce = announce_build;
    if (session->engine != MODEL_ALONE &&
        !core_builder_open(&session->builder, request->rtl, error))
        return false;
    if (request->wave) {
        if (!core_recorder_open(&session->recorder, &session->builder, &session->isa, request->wave,
                                with_model, error))
            return false;
    } else if (session->engine != MODEL_ALONE) {
        session->device = core_rtl_start(&session->builder, session->isa.arch, error);
        if (!session->device)
            return false;
    }
    rig_open(&session->rig, &session->isa, with_model,
             request->wave ? session->recorder.device : session->device);
    for (int reg = 0; reg < REGISTERS; reg++) {
        if (session->file.named[reg])
            rig_write(&session->rig, reg, session->file.registers.word[reg]);
    }
    return true;
}

/* False on a mismatch, or on Ctrl-C. */
static bool issue_all(struct session *session, struct message *mismatch)
{
    const struct program *program = &session->program;
    const uint32_t mode = session->request->fp16_ovfl ? MFMASIM_FP16_OVFL : 0;
    struct rig *rig = &session->rig;

    session->clock = allocate(program->count, sizeof *session->clock);
    for (size_t i = 0; i < program->count; i++) {
        const struct statement *statement = &program->statement[i];
        struct operation op;

        if (console_interrupted())
            return false;
        if (i % 256 == 255)
            console_progress((double)i / (double)program->count, "%s", program->name);
        if (session->recorder.device)
            *rig->device->line_i = (uint32_t)statement->line;
        if (!rig_issue(rig, statement->word, mode, mismatch))
            return statement->line
                       ? fail_at(mismatch,
                                 "%s, while line %" PRIu64 " waited to issue: ", program->name,
                                 statement->line)
                       : fail_at(mismatch, "%s, after the last line: ", program->name);
        session->clock[i] = rig->clock - 1;
        operation_decode(&session->isa, statement->word, &op, mismatch);
        for (int reg = op.d.first; reg < op.d.first + op.d.count; reg++)
            session->file.named[reg] = true;
    }
    return rig_drain(rig, mismatch) && rig_registers_agree(rig, mismatch);
}

static bool write_dump(struct session *session, struct message *error)
{
    if (!session->dump.file)
        return true;
    for (int reg = 0; reg < REGISTERS; reg++)
        rig_read(&session->rig, reg, session->file.registers.word[reg]);
    register_file_write(&session->file, session->dump.file);
    return output_commit(&session->dump, error);
}

static bool close_wave(struct session *session, struct message *error)
{
    if (!session->recorder.device)
        return true;
    if (!core_recorder_close(&session->recorder, error))
        return false;
    announce_wave(session->isa.arch->name, session->request->wave);
    return true;
}

static void report(const struct session *session, json_t *hazards, const char *mismatch)
{
    const struct issue_log log = {&session->isa, &session->program, session->clock};

    console_clear();
    if (session->request->as_json) {
        json_t *summary =
            mismatch ? json_pack("{so?}", "mismatch", json_string(mismatch)) : issue_log_json(&log);

        json_object_set(summary, "hazards", hazards);
        json_print(summary);
    } else if (mismatch) {
        printf("%s\n%s", mismatch,
               session->request->wave
                   ? ""
                   : "Run it again with --wave F.fst to see the clocks up to there.\n");
    } else {
        issue_log_print(&log, session->request->listing);
    }
}

static int run_program(struct session *session, const char *path, struct message *error)
{
    const struct run_request *request = session->request;
    struct message mismatch;

    if (!program_read(&session->program, &session->isa, path, report_warning, error) ||
        (request->load && !register_file_read(&session->file, request->load, error)))
        return STATUS_ERROR;
    if (request->dump)
        console_catch_interrupts();
    if (request->dump && !output_open(&session->dump, request->dump, error))
        return STATUS_ERROR;

    json_t *hazards = report_hazards(&session->isa, &session->program);
    bool ok = open_rig(session, error);
    const bool agree = ok && issue_all(session, &mismatch);

    ok = ok && (!agree || write_dump(session, error));
    ok = close_wave(session, error) && ok && !console_interrupted();
    if (ok)
        report(session, hazards, agree ? NULL : mismatch.text);
    json_decref(hazards);
    return !ok ? STATUS_ERROR : agree ? STATUS_OK : STATUS_MISMATCH;
}

static int start(struct session *session, const struct poptOption *options, const char *path,
                 struct message *error)
{
    const struct run_request *request = session->request;

    if (!check_request(session, path, error))
        return STATUS_ERROR;
    if (request->waves)
        return run_waves(request, &session->isa, (enum engine)session->engine, path, error);
    while (options->arg != &request->waves)
        options++;
    return check_none_given(options, error) ? run_program(session, path, error) : STATUS_ERROR;
}

static int run(struct call *call, struct message *error)
{
    struct run_request request = {0};
    struct poptOption options[] = {
        VALUE_OPTION("arch", &request.arch, "ARCH",
                     "cdna1, cdna2, cdna3, a device or a compiler target"),
        VALUE_OPTION("engine", &request.engine, "E",
                     "lockstep (default: C and RTL together), c or rtl"),
        VALUE_OPTION("load", &request.load, "F",
                     "start from the registers in F; the others are zero"),
        VALUE_OPTION("dump", &request.dump, "F", "write every loaded or written register to F"),
        FLAG_OPTION("fp16-ovfl", &request.fp16_ovfl,
                    "set MODE.FP16_OVFL, so that results saturate"),
        FLAG_OPTION("list", &request.listing, "list each instruction with its clock"),
        VALUE_OPTION("wave", &request.wave, "F",
                     "record to F.fst or F.vcd, with a GTKWave save file"),
        VALUE_OPTION("rtl", &request.rtl, "DIR", "use the RTL in DIR, not the built-in one"),
        FLAG_OPTION("json", &request.as_json, "report as JSON"),
        VALUE_OPTION("waves", &request.waves, "N",
                     "run N waves, 1 to 8, on four SIMDs, by default with engine c; the options "
                     "below need it"),
        VALUE_OPTION("memory", &request.memory, "F", "start global memory with the bytes of F"),
        VALUE_OPTION("memory-size", &request.memory_size, "N",
                     "bytes of global memory (default 1 MiB, or the size of F)"),
        VALUE_OPTION("dump-memory", &request.dump_memory, "F",
                     "write global memory to F at the end"),
        VALUE_OPTION("memory-latency", &request.memory_latency, "N",
                     "clocks (default 500, an assumption)"),
        VALUE_OPTION("memory-bandwidth", &request.memory_bandwidth, "N",
                     "bytes a clock (default 64, an assumption)"),
        VALUE_OPTION("lds-latency", &request.lds_latency, "N",
                     "clocks (default 64, an assumption)"),
        VALUE_OPTION("lds-bandwidth", &request.lds_bandwidth, "N",
                     "bytes a clock (default 128, an assumption)"),
        VALUE_OPTION("max-cycles", &request.max_cycles, "N",
                     "give up after N clocks (default 1000000)"),
        VALUE_OPTION("timeline", &request.timeline, "F.svg", "draw what each wave did when"),
        POPT_TABLEEND,
    };

    command_parse(call, options, 1, 1);

    struct session *session = allocate(1, sizeof *session);

    session->request = &request;

    const int status = start(session, options, call->arguments.item[0], error);

    rig_close(&session->rig);
    if (session->device)
        session->device->destroy(session->device);
    builder_close(&session->builder);
    output_discard(&session->dump);
    program_free(&session->program);
    free(session->clock);
    free(session);
    return status;
}

const struct command run_command = {
    "run", "run a program on a matrix core, clock by clock",
    "FILE.s --arch ARCH [--engine E] [--load F] [--dump F] [--wave F] [--waves N]",
    "tile.s --arch mi300x --list --dump registers.txt", run};
