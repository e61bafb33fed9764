/* `run --waves`: a program on the waves of a compute unit. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "cli/rtl_options.h"
#include "cli/run.h"
#include "programs/run/wave_run.h"
#include "programs/timeline/timeline.h"

enum { LONGEST_RUN = 10000000, LARGEST_TIMING = 1000000 };
enum { REGISTER_DUMP, MEMORY_DUMP, TIMELINE, OUTPUTS };

static const char waves_text[] =
    "{?mismatch}{mismatch}\n{:}"
    "                        {#simds}    SIMD {@}{/}\n"
    "utilisation             {#simds} {utilisation:8.1%}{/}\n"
    "matrix core busy        {#simds} {busy:9}{/}\n"
    "waves issuing           {#simds} {issuing:9}{/}\n"
    "{*_all.stalls}{?.}stalled: {@:-15}{#simds} {stalls.@:9}{/}\n{/}{/}\n"
    "{#replayed}matrix instructions replayed on the RTL: {results} with the same result, "
    "{clocks} of them on the same clock\n{/}"
    "{_waves} wave{_waves|s} on {_simds} SIMD{_simds|s}: {utilisation:.1%} utilisation\n"
    "{cycles} cycles\n{/}";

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

static bool open_outputs(const struct run_request *request, struct output *output,
                         struct message *error)
{
    const char *const paths[OUTPUTS] = {request->dump, request->dump_memory, request->timeline};

    if (request->timeline && !path_ends_in(request->timeline, ".svg"))
        return fail(error, "--timeline takes a name that ends in .svg, not '%s'",
                    request->timeline);
    if (request->wave && wave_kind_of(request->wave) != WAVE_VCD)
        return fail(error, "with --waves, --wave takes a name that ends in .vcd, not '%s'",
                    request->wave);
    if (request->dump_memory && strcmp(request->dump_memory, "-") == 0)
        return fail(error, "--dump-memory takes a file; standard output has the report");
    for (int i = 0; i < OUTPUTS; i++) {
        if (paths[i] && !output_open(&output[i], paths[i], error))
            return false;
    }
    return true;
}

static bool write_outputs(const struct run_request *request, const struct wave_run *run,
                          struct output *output, struct message *error)
{
    if (request->dump)
        register_file_write(&run->file, output[REGISTER_DUMP].file);
    if (request->dump_memory)
        fwrite(run->setup.global.byte, 1, run->setup.global.size, output[MEMORY_DUMP].file);
    if ((request->timeline && !timeline_svg(&run->schedule, output[TIMELINE].file, error)) ||
        (request->wave && !timeline_wave(&run->schedule, request->wave, error)))
        return false;
    if (request->wave)
        announce_wave(run->program.name, request->wave);
    return output_commit_all(output, OUTPUTS, error);
}

static void print_listing(const struct schedule *schedule)
{
    const struct wave_program *program = schedule->program;
    uint64_t *stalled = allocate(program->count, sizeof *stalled);

    for (const struct wave_record *wave = schedule->wave; wave < schedule->wave + schedule->waves;
         wave++) {
        for (size_t i = 0; i < wave->count; i++) {
            if (wave->span[i].state >= FIRST_STALL)
                stalled[wave->span[i].statement] += wave->span[i].end - wave->span[i].start;
        }
    }
    puts("  line    stall  instruction");
    for (size_t i = 0; i < program->count - 1; i++)
        printf("%6" PRIu64 " %8.0" PRIu64 "  %s\n", program->statement[i].at.main_line, stalled[i],
               program->statement[i].text);
    putchar('\n');
    free(stalled);
}

/* Adds the clocks of issuing and of each stall to `item`, and returns it. */
static json_t *with_clocks(json_t *item, const uint64_t clocks[WAVE_STATES])
{
    json_t *stalls = json_object();
    uint64_t issuing = 0;

    for (enum wave_state state = 0; state < WAVE_STATES; state++) {
        if (state < FIRST_STALL)
            issuing += clocks[state];
        else
            json_object_set_new(stalls, wave_state_name(state), json_count(clocks[state]));
    }
    json_object_update_new(item,
                           json_pack("{so so}", "issuing", json_count(issuing), "stalls", stalls));
    return item;
}

static json_t *waves_json(const struct wave_run *run)
{
    const struct schedule *schedule = &run->schedule;
    const double cycles = schedule->cycles ? (double)schedule->cycles : 1;
    const int used = simds_in_use(schedule);
    json_t *simds = json_array(), *waves = json_array();
    uint64_t of_simd[SIMDS][WAVE_STATES] = {0}, of_all[WAVE_STATES] = {0}, all_busy = 0;

    for (const struct wave_record *wave = schedule->wave; wave < schedule->wave + schedule->waves;
         wave++) {
        const uint64_t end = wave->count ? wave->span[wave->count - 1].end : 0;
        uint64_t clocks[WAVE_STATES] = {0};

        schedule_count(wave, clocks);
        schedule_count(wave, of_simd[wave->simd]);
        schedule_count(wave, of_all);
        json_array_append_new(
            waves, with_clocks(json_pack("{si so}", "simd", wave->simd, "cycles", json_count(end)),
                               clocks));
    }
    for (int simd = 0; simd < used; simd++) {
        const uint64_t busy = schedule_busy(&schedule->simd[simd]);

        all_busy += busy;
        json_array_append_new(simds, with_clocks(json_pack("{so sf}", "busy", json_count(busy),
                                                           "utilisation", (double)busy / cycles),
                                                 of_simd[simd]));
    }
    return json_pack(
        "{ss so sf so so so* si si so}", "arch", schedule->arch, "cycles",
        json_count(schedule->cycles), "utilisation", (double)all_busy / cycles / used, "simds",
        simds, "waves", waves, "replayed",
        run->replay.rig ? json_pack("{so so}", "results", json_count(run->replay.count), "clocks",
                                    json_count(run->replay.timed))
                        : NULL,
        "_waves", schedule->waves, "_simds", used, "_all", with_clocks(json_object(), of_all));
}

int run_waves(const struct run_request *request, struct message *error)
{
    const struct mfmasim_isa *isa = &request->isa;
    struct wave_run *run = allocate(1, sizeof *run);
    struct output output[OUTPUTS] = {0};

    run->hazards = json_array();
    run->setup = (struct cu_setup){.isa = isa, .mode = request->mode};

    const bool ok =
        (request->sides != CORE_RTL || fail(error, "with --waves, --engine is c or lockstep: "
                                                   "the RTL is the matrix core alone")) &&
        read_numbers(request, &run->setup, error) &&
        wave_program_read(&run->program, isa, request->path, error) &&
        (!request->load || register_file_read(&run->file, request->load, error)) &&
        byte_memory_load(&run->setup.global, request->memory, error) &&
        open_outputs(request, output, error) &&
        (request->sides == CORE_C ||
         core_engine_open(&run->engine, isa, CORE_LOCKSTEP, request->rtl, NULL, error)) &&
        wave_run_simulate(run, error) && write_outputs(request, run, output, error);
    const int status = ok ? STATUS_OK : run->mismatch ? STATUS_MISMATCH : STATUS_ERROR;

    if (ok && request->listing && !request->as_json)
        print_listing(&run->schedule);
    if (status != STATUS_ERROR) {
        json_t *report =
            ok ? waves_json(run) : json_pack("{so}", "mismatch", json_text(error->text));

        json_object_set(report, "hazards", run->hazards);
        report_print(report, request->as_json, waves_text);
    }
    for (int i = 0; i < OUTPUTS; i++)
        output_discard(&output[i]);
    json_decref(run->hazards);
    wave_run_free(run);
    free(run);
    return status;
}
