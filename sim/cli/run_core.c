/* `run` on one matrix core. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/console.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "cli/rtl_options.h"
#include "cli/run.h"
#include "programs/run/core_run.h"

static const char run_text[] =
    "{?mismatch}{mismatch}\n"
    "{?_unrecorded}Run it again with --wave F.fst to see the clocks up to there.\n{/}"
    "{:}{_matrix} matrix instruction{_matrix|s} kept the unit busy for {busy} clocks: "
    "{utilisation:.1%} utilisation\n"
    "{#stalls.busy_unit}issue waited {.} clock{.|s} for the busy matrix unit\n{/}"
    "{#stalls.dependence}issue waited {.} clock{.|s} for an earlier result, by our design\n{/}"
    "{#stalls.drain}issue waited {.} clock{.|s} for the last writes\n{/}"
    "{cycles} cycles\n{/}";

/* As one number, with the first 32 bits lowest. */
static json_t *code_json(struct encoding code)
{
    return code.prefix ? json_sprintf("%016" PRIx64 "%016" PRIx64, code.word, code.prefix)
                       : json_sprintf("%016" PRIx64, code.word);
}

/* Prints the listing on the way. JSON always has it, but for an s_endpgm that the file has not. */
static json_t *run_json(const struct core_run *run, const struct run_request *request)
{
    const uint64_t cycles = run->issued[run->program.count - 1].clock;
    const bool as_json = request->as_json;
    json_t *instructions = json_array();

    if (request->listing && !as_json)
        puts(" clock  stall  instruction");
    for (size_t i = 0; (as_json || request->listing) && i < run->program.count; i++) {
        const struct statement *statement = &run->program.statement[i];

        if (statement->at.line || !as_json)
            report_add(instructions,
                       json_pack("{so ss so so so}", "line", json_count(statement->at.main_line),
                                 "text", statement->text, "word", code_json(statement->code),
                                 "clock", json_count(run->issued[i].clock), "stall",
                                 json_count(run->issued[i].stall)),
                       as_json, "{clock:6} {stall:6.0}  {text}\n");
    }
    return json_pack("{ss so so sf s{so so so} so so}", "arch", request->isa.arch->name, "cycles",
                     json_count(cycles), "busy", json_count(run->busy), "utilisation",
                     cycles ? (double)run->busy / (double)cycles : 0, "stalls", "busy_unit",
                     json_count(run->stalled[STALL_BUSY_UNIT]), "dependence",
                     json_count(run->stalled[STALL_DEPENDENCE]), "drain",
                     json_count(run->stalled[STALL_DRAIN]), "instructions", instructions, "_matrix",
                     json_count(run->matrix_instructions));
}

static bool write_dump(struct core_run *run, struct output *dump, struct message *error)
{
    for (int reg = 0; reg < REGISTERS; reg++)
        rig_read(&run->engine.rig, reg, run->file.registers.word[reg]);
    register_file_write(&run->file, dump->file);
    return output_commit(dump, error);
}

static int conduct(struct core_run *run, const struct run_request *request, struct output *dump,
                   struct message *error)
{
    struct message mismatch;

    if (!program_read(&run->program, &request->isa, request->path, error) ||
        (request->load && !register_file_read(&run->file, request->load, error)))
        return STATUS_ERROR;
    if (request->dump && !output_open(dump, request->dump, error))
        return STATUS_ERROR;

    json_t *hazards = program_hazards(&run->program, &request->isa);
    const bool opened = core_engine_open(&run->engine, &request->isa, request->sides, request->rtl,
                                         request->wave, error);
    const bool agree = opened && core_run_issue(run, request->mode, &mismatch);
    const bool dumped = !agree || !request->dump || write_dump(run, dump, error);
    const bool recorded = core_recorder_close(&run->engine.recorder, error);
    const bool ok = opened && dumped && recorded && !interrupted();

    console_clear();
    if (opened && recorded && request->wave)
        announce_wave(request->isa.arch->name, request->wave);
    if (ok) {
        json_t *report = agree ? run_json(run, request)
                               : json_pack("{so sb}", "mismatch", json_text(mismatch.text),
                                           "_unrecorded", !request->wave);

        json_object_set(report, "hazards", hazards);
        report_print(report, request->as_json, run_text);
    }
    json_decref(hazards);
    return !ok ? STATUS_ERROR : agree ? STATUS_OK : STATUS_MISMATCH;
}

int run_core(const struct run_request *request, struct message *error)
{
    struct core_run *run = allocate(1, sizeof *run);
    struct output dump = {0};
    const int status = conduct(run, request, &dump, error);

    output_discard(&dump);
    core_run_free(run);
    free(run);
    return status;
}
