#include <inttypes.h>
#include <string.h>

#include "base/console.h"
#include "cli/command.h"
#include "engines/verilator/dot_rtl.h"
#include "explore/export/core.h"
#include "explore/export/export.h"

enum { DEFAULT_CASES = 1000, MOST_CASES = 100000 };

static const char *const boards[] = {"hx8k"};

struct request {
    char *output, *count, *seed, *rtl, *board, *formats;
    int gpu;
};

static bool check_folder(const struct request *request, struct message *error)
{
    return (request->output && strcmp(request->output, "-") != 0) ||
           fail(error, "name the folder to write, with -o DIR");
}

static bool export_whole_core(const char *name, const struct request *request,
                              struct bundle *bundle, struct message *error)
{
    struct core_choice core;
    uint64_t seed = 1;

    if (request->count || request->board)
        return fail(error, "--%s is for a unit, and %s is a whole core",
                    request->count ? "count" : "board", name);
    if (!core_choose(&core, name, request->formats, error) ||
        !option_number("seed", request->seed, 0, INT64_MAX, &seed, error) ||
        !check_folder(request, error) || !export_core(bundle, &core, request->rtl, seed, error) ||
        !bundle_write(bundle, request->output, error))
        return false;
    console_say("exported the %s core; %s/README.md says how to run its testbench",
                core.isa.arch->name, request->output);
    return true;
}

static bool export_capture(const char *name, const struct request *request, struct bundle *bundle,
                           struct message *error)
{
    struct mfmasim_unit unit;

    if (request->count || request->seed || request->rtl || request->board || request->formats)
        return fail(error, "--gpu writes no RTL, so it takes no option but -o");
    if (!unit_parse(name, &unit, error) || !check_folder(request, error) ||
        !export_gpu(bundle, &unit, error) || !bundle_write(bundle, request->output, error))
        return false;
    console_say("exported a capture program for %s; %s/README.md says how to run it", unit.name,
                request->output);
    return true;
}

static bool export_unit(const char *name, const struct request *request, struct bundle *bundle,
                        struct message *error)
{
    struct bench bench = {.seed = 1, .random_cases = DEFAULT_CASES};
    struct mfmasim_unit unit;
    int board;

    if (!unit_parse(name, &unit, error) ||
        !option_number("count", request->count, 1, MOST_CASES, &bench.random_cases, error) ||
        !option_number("seed", request->seed, 0, INT64_MAX, &bench.seed, error) ||
        (request->board && !choose("board", request->board, boards, 1, &board, error)))
        return false;
    if (request->formats)
        return fail(error, "--formats is for a whole core, such as cdna3");
    if (!check_folder(request, error) || !export_design(bundle, &unit, request->rtl, error) ||
        !export_bench(bundle, &unit, &bench, error) ||
        (request->board && !export_board(bundle, &unit, request->rtl, error)))
        return false;
    export_fusesoc(bundle, rtl_top(&unit), "mfma_dot_tb", IN_ICARUS, unit.name);
    export_readme(bundle, &unit, &bench, request->board != NULL);

    if (!bundle_write(bundle, request->output, error))
        return false;
    console_say("exported %s with %" PRIu64 " vectors; %s/README.md says how to run them",
                unit.name, bench.blocks, request->output);
    return true;
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    struct poptOption options[] = {
        OUTPUT_OPTION(&request.output, "DIR",
                      "the folder; an earlier export there is replaced, and other files stay"),
        VALUE_OPTION("count", &request.count, "N", "random cases for the testbench (default 1000)"),
        VALUE_OPTION("seed", &request.seed, "S", "seed of the cases (default 1)"),
        VALUE_OPTION("rtl", &request.rtl, "DIR", "take the RTL from DIR, not the built-in copy"),
        VALUE_OPTION("board", &request.board, "hx8k",
                     "add AXI4-Stream and UART wrappers, and a bitstream's Makefile"),
        VALUE_OPTION("formats", &request.formats, "F,...",
                     "of a core: those that get dot units (default: all)"),
        FLAG_OPTION("gpu", &request.gpu,
                    "in place of RTL, write a program that fills in rows on a real GPU"),
        POPT_TABLEEND,
    };
    struct bundle bundle = {0};

    command_parse(call, options, 1, 1);

    const char *name = call->arguments.item[0];
    const bool ok = (request.gpu          ? export_capture
                     : names_a_core(name) ? export_whole_core
                                          : export_unit)(name, &request, &bundle, error);

    bundle_free(&bundle);
    return ok ? STATUS_OK : STATUS_ERROR;
}

const struct command export_command = {
    "export", "write a unit or a core as stand-alone RTL, with a testbench",
    "UNIT|ARCH -o DIR [--formats F,...] [--count N] [--seed S] [--rtl DIR] [--board hx8k] [--gpu]",
    "cdna3.f16,align_bits=20 -o my_unit", run};
