/* `mfmasim sweep`: from the options to a space, its workloads and its tools. */
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "base/number.h"
#include "cli/sweep_report.h"
#include "cli/workload_options.h"
#include "explore/sweep/search.h"

struct request {
    char **vary; /* NULL, or a list that ends in NULL */
    char *synth, *liberty, *rtl, *threads;
    char *stages, *minimise, *max_rms;
    int no_landmarks, energy;
    struct workload_options data;
    struct sweep_report report;
};

static bool make_space(const struct request *request, const struct strings *arguments,
                       struct space *space, struct message *error)
{
    struct strings units = {0};
    bool ok = true;

    for (char **axis = request->vary; ok && axis && *axis; axis++)
        ok = space_vary(space, *axis, error);
    for (size_t i = 0; ok && i < arguments->count; i++) {
        const char *word = arguments->item[i];

        if (request->vary && word[strcspn(word, ",=")] == '=') /* --vary KEY=... KEY=... */
            ok = space_vary(space, word, error);
        else
            strings_add(&units, "%s", word);
    }
    ok = ok && (!request->stages || space_vary_stages(space, request->stages, error)) &&
         (units.count || fail(error, "name a unit to vary, such as cdna3.f16")) &&
         space_cross(space, &units, error);
    if (ok && !request->no_landmarks)
        space_add_landmarks(space);
    strings_free(&units);
    return ok;
}

static bool read_goal(const struct request *request, struct sweep *sweep, struct message *error)
{
    const char *rest = request->max_rms;
    int objective = OBJECTIVE_AREA;

    if (request->minimise &&
        !choose("--minimise", request->minimise, objective_names, OBJECTIVES, &objective, error))
        return false;
    sweep->objective = (enum objective)objective;
    if (request->energy || objective == OBJECTIVE_ENERGY) /* the user's own data, if there is any */
        sweep->energy = &sweep->workload[(request->data.a ? sweep->workloads : sweep->ks) - 1];
    sweep->searches = rest;
    if (!rest)
        return true;
    sweep->max_rms = real_take(&rest);
    return (rest != request->max_rms && !*rest && isfinite(sweep->max_rms) &&
            sweep->max_rms >= 0) ||
           fail(error, "--max-rms takes a number from 0 up, not '%s'", request->max_rms);
}

static bool open_tools(const struct request *request, struct sweep *sweep, struct message *error)
{
    const bool needs_cells = request->stages || sweep->energy;
    const bool needs_delay =
        sweep->objective == OBJECTIVE_DELAY || sweep->objective == OBJECTIVE_AREA_DELAY;
    int target = TARGET_ASIC;

    if (!request->synth && !needs_cells && !request->minimise && !sweep->searches)
        return (!request->liberty && !request->rtl) ||
               fail(error, "--liberty and --rtl need --synth");
    if (request->synth && !choose("--synth", request->synth, target_names, TARGETS, &target, error))
        return false;
    if (needs_cells && target != TARGET_ASIC)
        return fail(error, "energy and --stages need --synth asic");
    if (needs_delay && target != TARGET_ASIC && target != TARGET_ICE40)
        return fail(error, "%s gives no delay to minimise; use asic or ice40",
                    target_names[target]);
    sweep->target = (enum target)target;
    sweep->flow = flow_open(sweep->target, request->liberty, request->rtl, error);
    return sweep->flow && builder_open(&sweep->builder, request->rtl, error);
}

/* As a shell would take it, for the caller to free. */
static char *command_line(const struct call *call)
{
    struct text_stream line;

    fputs("mfmasim sweep", text_begin(&line));
    for (int i = 0; i < call->argc; i++)
        shell_write(line.file, NULL, call->argv[i]);
    return text_end(&line);
}

/* Why a search has no winner, though no point failed. */
static void say_no_winner(const struct sweep *sweep)
{
    size_t nearest = 0; /* landmarks come last */

    for (size_t i = 0; i < sweep->space.points && !sweep->space.point[i].added; i++) {
        if (search_rms(sweep, i) < search_rms(sweep, nearest))
            nearest = i;
    }
    if (search_admits(sweep, nearest))
        console_say("no point within the budget fits the device, so none has a delay");
    else
        console_say("no point is within --max-rms %g; the nearest is %s, with %.4g", sweep->max_rms,
                    sweep->space.point[nearest].unit.name, search_rms(sweep, nearest));
}

static int status_of(const struct sweep *sweep, bool speaks, struct message *error)
{
    size_t count[VERDICTS] = {0};

    for (size_t i = 0; i < sweep->space.points; i++)
        count[sweep->outcome[i].verdict]++;
    if (count[POINT_MISMATCHED])
        return STATUS_MISMATCH;
    if (count[POINT_FAILED]) {
        fail(error, "%zu of %zu points failed; the same command tries those again",
             count[POINT_FAILED], sweep->space.points);
        return STATUS_ERROR;
    }
    if (!sweep->searches || search_winner(sweep) != NO_POINT)
        return STATUS_OK;
    if (speaks)
        say_no_winner(sweep);
    return STATUS_MISMATCH;
}

static int conduct(struct request *request, const struct strings *units, const char *command,
                   const struct cluster *cluster, struct message *error)
{
    const double start = omp_get_wtime();
    const bool speaks = cluster->rank == 0;
    struct sweep sweep = {.seed = 1, .threads = cluster_threads(cluster)};
    bool ok = option_threads(request->threads, &sweep.threads, error) &&
              make_space(request, units, &sweep.space, error) &&
              (!speaks || sweep_report_check(&request->report, error)) &&
              workload_options_apply(&request->data, WORKLOAD_TENSORS, &sweep, error) &&
              read_goal(request, &sweep, error) && open_tools(request, &sweep, error);

    ok = cluster_agree(cluster, ok, error);
    for (size_t i = 0; ok && speaks && i < sweep.space.illegal.count; i++)
        console_say("left out: %s", sweep.space.illegal.item[i]);
    ok = ok && sweep_run(&sweep, cluster, error);
    if (ok && speaks)
        ok = sweep_report_write(&request->report, &sweep, command, omp_get_wtime() - start, error);

    const int status =
        cluster_agree(cluster, ok, error) ? status_of(&sweep, speaks, error) : STATUS_ERROR;

    sweep_report_close(&request->report);
    sweep_free(&sweep);
    return status;
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    char **paths = request.report.path;
    struct poptOption options[] = {
        LIST_OPTION("vary", 0, &request.vary, "KEY=VALUES",
                    "a list such as rz,rne or 4..32:4 or ieee-e8m7..15; repeat it to cross keys"),
        VALUE_OPTION("synth", &request.synth, "TARGET",
                     "price each point: asic, xilinx, ecp5, ice40"),
        FLAG_OPTION("energy", &request.energy, "price each point's energy too"),
        VALUE_OPTION("stages", &request.stages, "N,...",
                     "price each point at these pipeline depths"),
        VALUE_OPTION("minimise", &request.minimise, "COST",
                     "for the front and the search: area (default), delay, energy, area_delay"),
        VALUE_OPTION("max-rms", &request.max_rms, "X",
                     "search for the cheapest point with at most this error"),
        VALUE_OPTION("liberty", &request.liberty, "F", "the cell library for asic"),
        VALUE_OPTION("rtl", &request.rtl, "DIR", "check and price the RTL in this folder"),
        FLAG_OPTION("no-landmarks", &request.no_landmarks, "do not add the real GPUs' units"),
        VALUE_OPTION("workload", &request.data.names, "LIST",
                     "of normal, positive, wide and cancel; default: all, or none with --a"),
        VALUE_OPTION("k", &request.data.k, "K,...",
                     "products in a sample (default 256, or A's columns)"),
        VALUE_OPTION("seed", &request.data.seed, "S", "of the data and the lockstep (default 1)"),
        WORKLOAD_OPTIONS(request.data),
        VALUE_OPTION("csv", &paths[SWEEP_CSV], "F", "write the table as CSV"),
        VALUE_OPTION("html", &paths[SWEEP_HTML], "F", "write a report with plots, as one page"),
        VALUE_OPTION("svg", &paths[SWEEP_SVG], "F", "write the report's first plot alone"),
        VALUE_OPTION("threads", &request.threads, "N", "default: one a core"),
        FLAG_OPTION("json", &request.report.as_json, "report as JSON"),
        POPT_TABLEEND,
    };
    struct cluster cluster = {0};
    int status = STATUS_ERROR;

    command_parse(call, options, 1, SIZE_MAX);
    if (cluster_join(&cluster, error)) {
        char *line = command_line(call);

        status = conduct(&request, &call->arguments, line, &cluster, error);
        free(line);
        cluster_leave(&cluster);
    }

    /* The first rank's status stands for all. */
    return cluster.rank == 0 ? status : STATUS_OK;
}

const struct command sweep_command = {
    "sweep", "compare designs by error and by silicon cost",
    "UNIT... [--vary KEY=VALUES]... [--synth TARGET] [--csv F] [--html F]",
    "cdna3.f16 --vary align_bits=16..28 --vary merge_round=rd,rz,rne --html report.html", run};
