#include "cosim/replay.h"
#include "base/console.h"
#include "cli/checker_options.h"

#define SCORES(unit)                                                                               \
    "{*evidence}{passed:9} {failed:7}{?_any_unknown} {unknown:8}{/}  {@:-10} " unit "\n{/}"

static const char scores_text[] =
    "{?units}   passed  failed{?_any_unknown}  unknown{/}  evidence   unit\n{/}"
    "{#units}" SCORES("{unit}") "{/}{?units.1}\n" SCORES("all units") "{/}";

static int run(struct call *call, struct message *error)
{
    static const char *const engines[ENGINES] = {"lockstep", "c", "rtl", "systemc", "fast"};
    struct replay_request request = {.paths = &call->arguments};
    struct checker_options checking = {0};
    char *engine_name = NULL;
    struct poptOption options[] = {
        VALUE_OPTION("engine", &engine_name, "E",
                     "lockstep (default: C and RTL together), c, rtl, systemc or fast"),
        VALUE_OPTION("backend", &checking.backend, "B",
                     "behind the systemc engine: c (default) or rtl"),
        VALUE_OPTION("unit", &request.unit, "UNIT", "run every row on this unit"),
        VALUE_OPTION("only", &request.only, "PATTERN",
                     "leave out units that do not match, as in 'cdna3.*'"),
        CHECKER_OPTIONS(checking),
        POPT_TABLEEND,
    };
    int engine = ENGINE_LOCKSTEP;

    command_parse(call, options, 0, SIZE_MAX);
    if (engine_name && !choose("--engine", engine_name, engines, ENGINES, &engine, error))
        return STATUS_ERROR;

    struct checker checker = {.engine = (enum engine)engine};
    json_t *report = json_object();
    const bool ok =
        checker_start(&checker, &checking, error) && replay_run(&checker, &request, report, error);

    console_clear();
    if (ok && !checking.as_json)
        template_write(stdout, scores_text, report);
    return checker_finish(&checker, ok, report, checking.as_json, error);
}

const struct command replay_command = {
    "replay", "check vector files and capture folders; with no path, the built-in vectors",
    "[PATH...] [--engine E] [--unit UNIT] [--wave F]", "--only cdna3.f16 --wave dot.fst", run};
