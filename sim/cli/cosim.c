#include <stdlib.h>

#include "base/console.h"
#include "base/memory.h"
#include "cli/checker_options.h"
#include "cosim/campaign.h"
#include "cosim/stimulus/variation.h"

enum { MOST_VARIATIONS = 100000 };

struct request {
    struct checker_options checker;
    char *count, *first, *variations;
    int all, show_bins;
    json_t *units; /* their reports */
};

static const char unit_text[] = "{unit:-18} {_cases} cases in {clocks} clocks, {failed} failed, "
                                "{_filled} of {_bins} bins filled\n"
                                "{*_shown}  {@:-20} {.:12}\n{/}";

static bool list_units(struct campaign *campaign, const struct request *request,
                       const struct strings *names, struct message *error)
{
    uint64_t variations = 0;
    size_t presets = 0;
    bool ok =
        option_number("variations", request->variations, 1, MOST_VARIATIONS, &variations, error);

    while (request->all && preset_listed_at(presets))
        presets++;
    campaign->units = names->count + presets + variations;

    struct campaign_unit *next = campaign->unit = allocate(campaign->units, sizeof *next);

    for (size_t i = 0; ok && i < names->count; i++)
        ok = unit_parse(names->item[i], &next++->unit, error);
    for (size_t i = 0; ok && i < presets; i++)
        ok = unit_parse(preset_listed_at(i)->name, &next++->unit, error);
    for (uint64_t i = 0; ok && i < variations; i++)
        variation_generate(campaign->checker.seed, i, &next++->unit);
    return ok && (campaign->units || fail(error, "name a unit, or give --all or --variations"));
}

static void report_unit(void *context, const struct campaign_unit *done)
{
    const struct request *request = context;
    const struct outcome *total = &done->total;
    const uint64_t reachable = bins_reachable(&done->unit);
    json_t *bins = json_object(), *empty = json_array(), *shown = json_object();
    size_t filled = 0;

    for (int bin = 0; bin < BINS; bin++) {
        const uint64_t hits = total->coverage.hits[bin];
        const bool is_empty = !hits && (reachable >> bin & 1);

        filled += hits != 0;
        json_object_set_new(bins, bin_names[bin],
                            hits || is_empty ? json_count(hits) : json_null());
        if (is_empty)
            json_array_append_new(empty, json_string(bin_names[bin]));
        if (is_empty || (hits && request->show_bins))
            json_object_set_new(shown, bin_names[bin],
                                hits ? json_count(hits) : json_string("empty"));
    }
    console_clear();
    report_add(request->units,
               json_pack("{ss so so so so so so so so so so}", "unit", done->unit.name, "passed",
                         json_count(total->cases - total->failed), "failed",
                         json_count(total->failed), "blocks", json_count(total->blocks), "clocks",
                         json_count(total->clocks), "bins", bins, "empty_bins", empty, "_cases",
                         json_count(total->cases), "_filled", json_count(filled), "_bins",
                         json_count(filled + json_array_size(empty)), "_shown", shown),
               request->checker.as_json, unit_text);
    fflush(stdout);
}

static bool join_cluster(struct campaign *campaign, const struct checker_options *options,
                         struct message *error)
{
    if (!cluster_join(&campaign->cluster, error))
        return false;
    if (!options->threads)
        campaign->checker.threads = cluster_threads(&campaign->cluster);
    return campaign->cluster.size == 1 || !options->wave ||
           fail(error, "--wave needs a single process; run it without mpirun or srun");
}

static int run(struct call *call, struct message *error)
{
    const uint64_t most_cases = UINT64_C(1000000000000000);
    struct request request = {.units = json_array()};
    struct poptOption options[] = {
        FLAG_OPTION("all", &request.all, "every preset"),
        VALUE_OPTION("variations", &request.variations, "N", "N random variations"),
        VALUE_OPTION("count", &request.count, "N", "cases for each unit (default 100000)"),
        VALUE_OPTION("first", &request.first, "N", "the number of the first case (default 0)"),
        FLAG_OPTION("bins", &request.show_bins, "show every bin's count, not only the empty ones"),
        CHECKER_OPTIONS(request.checker),
        POPT_TABLEEND,
    };
    struct campaign cosim = {.checker.engine = ENGINE_LOCKSTEP,
                             .count = 100000,
                             .on_unit = report_unit,
                             .context = &request};

    command_parse(call, options, 0, SIZE_MAX);

    bool ok = checker_start(&cosim.checker, &request.checker, error) &&
              option_number("count", request.count, 1, most_cases, &cosim.count, error) &&
              option_number("first", request.first, 0, most_cases, &cosim.first, error) &&
              list_units(&cosim, &request, &call->arguments, error);

    cosim.checker.count_bins = true;
    ok = join_cluster(&cosim, &request.checker, ok ? error : &(struct message){0}) && ok;
    ok = cluster_agree(&cosim.cluster, ok, error) && campaign_run(&cosim, error);
    free(cosim.unit);

    json_t *summary =
        json_pack("{sI so}", "seed", (json_int_t)cosim.checker.seed, "units", request.units);

    /* Rank 0 speaks for all; if another ended in failure, the launcher would cut it short. */
    const bool speaks = cosim.cluster.rank == 0;
    const int status =
        checker_finish(&cosim.checker, ok && speaks, summary, request.checker.as_json, error);

    cluster_leave(&cosim.cluster);
    return speaks ? status : STATUS_OK;
}

const struct command cosim_command = {"cosim", "run random cases through C and RTL in lockstep",
                                      "UNIT...|--all [--count N] [--seed S] [--wave F]",
                                      "cdna3.f16 cdna2.f16,round=rz --count 1e6", run};
