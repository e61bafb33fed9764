#include "cli/run.h"

#include <string.h>

#include "base/claims.h"
#include "cli/rtl_options.h"

static bool check_request(struct run_request *request, struct message *error)
{
    static const char *const engines[CORE_SIDES] = {"lockstep", "c", "rtl"};
    int sides = request->waves ? CORE_C : CORE_LOCKSTEP;

    if (!request->arch)
        return fail(error, "--arch is missing: cdna1 to cdna4, or a device such as mi300x");
    if (!isa_init(&request->isa, request->arch, error) ||
        (request->engine &&
         !choose("--engine", request->engine, engines, CORE_SIDES, &sides, error)))
        return false;
    if (request->load && strcmp(request->load, "-") == 0 && strcmp(request->path, "-") == 0)
        return fail(error, "the program and --load cannot both be standard input");
    if (request->fp16_ovfl && !request->isa.arch->has_fp16_ovfl)
        return fail(error, "--fp16-ovfl changes the matrix instructions of cdna3 and cdna4 only");
    if (request->as_json && request->dump && strcmp(request->dump, "-") == 0)
        return fail(error, "--json and --dump cannot both have standard output");
    request->sides = (enum core_sides)sides;
    request->mode = request->fp16_ovfl ? MFMASIM_FP16_OVFL : 0;
    return check_rtl_options(sides != CORE_C, request->rtl, request->waves ? NULL : request->wave,
                             error);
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

static int run(struct call *call, struct message *error)
{
    struct run_request request = {0};
    struct poptOption options[] = {
        VALUE_OPTION("arch", &request.arch, "ARCH",
                     "cdna1 to cdna4, a device or a compiler target"),
        VALUE_OPTION("engine", &request.engine, "E",
                     "lockstep (default: C and RTL together), c or rtl"),
        VALUE_OPTION("load", &request.load, "F",
                     "start from the registers in F; the others are zero"),
        VALUE_OPTION(
            "dump", &request.dump, "F",
            "write every loaded or written register to F, which may be the file of --load"),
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
                     "write global memory to F at the end; it may be the file of --memory"),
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
    const struct poptOption *for_waves = options;

    request.path = command_parse(call, options, 1, 1)[0];
    if (!check_request(&request, error))
        return STATUS_ERROR;
    claim_update(request.load, request.dump);
    claim_update(request.memory, request.dump_memory);
    if (request.waves)
        return run_waves(&request, error);
    while (for_waves->arg != &request.waves)
        for_waves++;
    return check_none_given(for_waves, error) ? run_core(&request, error) : STATUS_ERROR;
}

const struct command run_command = {
    "run", "run a program on a matrix core, clock by clock",
    "FILE.s --arch ARCH [--engine E] [--load F] [--dump F] [--wave F] [--waves N]",
    "tile.s --arch mi300x --list --dump registers.txt", run};
