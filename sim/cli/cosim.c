#include <inttypes.h>
#include <stdlib.h>

#include "base/cluster.h"
#include "base/console.h"
#include "base/memory.h"
#include "cli/checker.h"
#include "cosim/stimulus/variation.h"

enum { TASKS_PER_THREAD = 32, MOST_VARIATIONS = 100000 };

struct request {
    struct checker_options checker;
    char *count, *first, *variations;
    int all, show_bins;
};

struct tally {
    struct mfmasim_unit unit;
    uint64_t cases, failed, blocks, clocks;
    struct coverage coverage;
};

/* What a rank tells the others of a batch. */
struct outcome {
    uint64_t cases, failed, blocks, clocks;
    struct coverage coverage;
};

struct cosim {
    const struct request *request;
    struct cluster cluster;
    struct checker checker;
    uint64_t first, count;
    struct tally *tally;
    size_t units, capacity;
    json_t *list;
};

static struct mfmasim_unit *add_unit(struct cosim *cosim)
{
    cosim->tally = reserve(cosim->tally, &cosim->capacity, cosim->units + 1, sizeof *cosim->tally);
    cosim->tally[cosim->units] = (struct tally){0};
    return &cosim->tally[cosim->units++].unit;
}

static bool list_units(struct cosim *cosim, const struct strings *names, struct message *error)
{
    uint64_t variations = 0;
    bool ok = option_number("variations", cosim->request->variations, 1, MOST_VARIATIONS,
                            &variations, error);

    for (size_t i = 0; ok && i < names->count; i++)
        ok = unit_parse(names->item[i], add_unit(cosim), error);
    for (size_t i = 0; ok && cosim->request->all && preset_at(i); i++)
        ok = unit_parse(preset_at(i)->name, add_unit(cosim), error);
    for (uint64_t i = 0; ok && i < variations; i++)
        variation_generate(cosim->checker.seed, i, add_unit(cosim));
    return ok && (cosim->units || fail(error, "name a unit, or give --all or --variations"));
}

static json_t *tally_json(const struct tally *tally)
{
    const uint32_t reachable = bins_reachable(&tally->unit);
    json_t *bins = json_object(), *empty = json_array();

    for (int bin = 0; bin < BINS; bin++) {
        const uint64_t hits = tally->coverage.hits[bin];

        json_object_set_new(bins, bin_names[bin],
                            hits || (reachable >> bin & 1) ? json_count(hits) : json_null());
        if (!hits && (reachable >> bin & 1))
            json_array_append_new(empty, json_string(bin_names[bin]));
    }
    return json_pack("{ss sI sI sI sI so so}", "unit", tally->unit.name, "passed",
                     (json_int_t)(tally->cases - tally->failed), "failed",
                     (json_int_t)tally->failed, "blocks", (json_int_t)tally->blocks, "clocks",
                     (json_int_t)tally->clocks, "bins", bins, "empty_bins", empty);
}

static void print_tally(const struct tally *tally, bool show_bins)
{
    const uint32_t reachable = bins_reachable(&tally->unit);
    const uint64_t *hits = tally->coverage.hits;
    int filled = 0, empty = 0;

    for (int bin = 0; bin < BINS; bin++) {
        filled += hits[bin] != 0;
        empty += !hits[bin] && (reachable >> bin & 1);
    }
    console_clear();
    printf("%-18s %" PRIu64 " cases in %" PRIu64 " clocks, %" PRIu64
           " failed, %d of %d bins filled\n",
           tally->unit.name, tally->cases, tally->clocks, tally->failed, filled, filled + empty);
    for (int bin = 0; bin < BINS; bin++) {
        if (!hits[bin] && (reachable >> bin & 1))
            printf("  %-20s %12s\n", bin_names[bin], "empty");
        else if (hits[bin] && show_bins)
            printf("  %-20s %12" PRIu64 "\n", bin_names[bin], hits[bin]);
    }
    fflush(stdout);
}

static void show_mismatch(struct cosim *cosim, struct task *task)
{
    const struct batch *batch = &task->batch;
    const struct mismatch *mismatch = &task->report.mismatch;
    char *place = mismatch->has_block ? text_of("case %" PRIu64, batch->first + mismatch->block.job)
                                      : text_of("cases from %" PRIu64, batch->first);
    char *repeat = text_of("cosim %s --seed %" PRIu64 " --first %" PRIu64 " --count %zu",
                           batch->unit.name, batch->seed, batch->first, batch->count);

    checker_show_mismatch(&cosim->checker, task, place, repeat);
    free(place);
    free(repeat);
}

/* The batches of all units are numbered in one sequence. */
static uint64_t batches_per_unit(const struct cosim *cosim)
{
    return (cosim->count + BATCH_ROWS - 1) / BATCH_ROWS;
}

static struct tally *tally_of(const struct cosim *cosim, uint64_t batch)
{
    return &cosim->tally[batch / batches_per_unit(cosim)];
}

static bool run_tasks(struct cosim *cosim, struct task *tasks, uint64_t first, size_t count,
                      struct message *error)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t before = (first + i) % batches_per_unit(cosim) * BATCH_ROWS;
        const uint64_t left = cosim->count - before;

        batch_start(&tasks[i].batch, &tally_of(cosim, first + i)->unit, cosim->checker.seed,
                    cosim->first + before);
        tasks[i].cases = left < BATCH_ROWS ? left : BATCH_ROWS;
    }
    return checker_run(&cosim->checker, tasks, count, error);
}

static struct outcome outcome_of(const struct task *task)
{
    struct outcome outcome = {task->batch.count, 0, task->report.blocks, task->report.clocks,
                              task->report.coverage};

    for (size_t i = 0; i < task->batch.count; i++)
        outcome.failed += task->batch.job[i].diverged;
    return outcome;
}

/* A batch follows from its number alone, so one that failed on another rank fails here too. */
static bool show_remote_mismatch(struct cosim *cosim, uint64_t batch, struct message *error)
{
    struct task task = {0};
    const bool ok =
        run_tasks(cosim, &task, batch, 1, error) &&
        (task.report.mismatch.found || fail(error,
                                            "cases of %s fail on another rank but not on rank 0; "
                                            "do all ranks have the same mfmasim and RTL?",
                                            task.batch.unit.name));

    if (ok)
        show_mismatch(cosim, &task);
    batch_free(&task.batch);
    return ok;
}

static void add_up(struct cosim *cosim, struct tally *tally, const struct outcome *outcome)
{
    cosim->checker.failed += outcome->failed;
    cosim->checker.passed += outcome->cases - outcome->failed;
    tally->failed += outcome->failed;
    tally->cases += outcome->cases;
    tally->blocks += outcome->blocks;
    tally->clocks += outcome->clocks;
    for (int bin = 0; bin < BINS; bin++)
        tally->coverage.hits[bin] += outcome->coverage.hits[bin];

    if (tally->cases == cosim->count && cosim->request->checker.as_json)
        json_array_append_new(cosim->list, tally_json(tally));
    else if (tally->cases == cosim->count)
        print_tally(tally, cosim->request->show_bins);
}

/* Rank 0 reports on all ranks' batches from `first` on, of which `tasks` are the first `own`. Only
 * a unit's first mismatch is shown: the others are most likely the same fault. */
static bool report(struct cosim *cosim, uint64_t first, struct task *tasks, size_t own,
                   struct message *error)
{
    struct outcome *mine = allocate(own + 1, sizeof *mine);
    size_t bytes;
    bool ok = true;

    for (size_t i = 0; i < own; i++)
        mine[i] = outcome_of(&tasks[i]);

    struct outcome *all = cluster_gather(&cosim->cluster, mine, own * sizeof *mine, &bytes);

    for (size_t i = 0; ok && cosim->cluster.rank == 0 && i < bytes / sizeof *all; i++) {
        struct tally *tally = tally_of(cosim, first + i);

        if (all[i].failed && !tally->failed && i < own)
            show_mismatch(cosim, &tasks[i]);
        else if (all[i].failed && !tally->failed)
            ok = show_remote_mismatch(cosim, first + i, error);
        add_up(cosim, tally, &all[i]);
    }
    free(mine);
    free(all);
    return cluster_agree(&cosim->cluster, ok, error);
}

/* A window of batches at a time, of which each rank takes an equal run. */
static bool run_batches(struct cosim *cosim, struct message *error)
{
    const struct cluster *cluster = &cosim->cluster;
    const uint64_t total = batches_per_unit(cosim) * cosim->units;
    const uint64_t rank = (uint64_t)cluster->rank, ranks = (uint64_t)cluster->size;
    size_t bytes;
    int *threads = cluster_gather(cluster, &cosim->checker.threads, sizeof *threads, &bytes);
    const size_t most = TASKS_PER_THREAD * (size_t)threads[0];
    struct task *tasks = allocate(most, sizeof *tasks);
    bool ok = true;

    for (uint64_t done = 0; ok && done < total; done += most * ranks) {
        const uint64_t window = total - done < most * ranks ? total - done : most * ranks;
        const uint64_t start = window * rank / ranks, count = window * (rank + 1) / ranks - start;

        if (rank == 0)
            console_progress((double)done / (double)total, "%s", tally_of(cosim, done)->unit.name);
        ok = cluster_agree(cluster, run_tasks(cosim, tasks, done + start, count, error), error) &&
             report(cosim, done, tasks, count, error);
    }
    for (size_t i = 0; i < most; i++)
        batch_free(&tasks[i].batch);
    free(tasks);
    free(threads);
    return ok;
}

static bool join_cluster(struct cosim *cosim, struct message *error)
{
    const struct checker_options *options = &cosim->request->checker;

    if (!cluster_join(&cosim->cluster, error))
        return false;
    if (!options->threads)
        cosim->checker.threads = cluster_threads(&cosim->cluster);
    return cosim->cluster.size == 1 || !options->wave ||
           fail(error, "--wave needs a single process; run it without mpirun or srun");
}

static int run(struct call *call, struct message *error)
{
    const uint64_t most_cases = UINT64_C(1000000000000000);
    struct request request = {0};
    struct poptOption options[] = {
        FLAG_OPTION("all", &request.all, "every preset"),
        VALUE_OPTION("variations", &request.variations, "N", "N random variations"),
        VALUE_OPTION("count", &request.count, "N", "cases for each unit (default 100000)"),
        VALUE_OPTION("first", &request.first, "N", "the number of the first case (default 0)"),
        FLAG_OPTION("bins", &request.show_bins, "show every bin's count, not only the empty ones"),
        CHECKER_OPTIONS(request.checker),
        POPT_TABLEEND,
    };
    struct cosim cosim = {.request = &request, .count = 100000, .list = json_array()};

    command_parse(call, options, 0, SIZE_MAX);

    bool ok = checker_open(&cosim.checker, &request.checker, ENGINE_LOCKSTEP, error) &&
              option_number("count", request.count, 1, most_cases, &cosim.count, error) &&
              option_number("first", request.first, 0, most_cases, &cosim.first, error) &&
              list_units(&cosim, &call->arguments, error);

    cosim.checker.count_bins = true;
    ok = join_cluster(&cosim, ok ? error : &(struct message){0}) && ok;
    ok = cluster_agree(&cosim.cluster, ok, error) && run_batches(&cosim, error);
    free(cosim.tally);

    json_t *summary =
        json_pack("{sI so}", "seed", (json_int_t)cosim.checker.seed, "units", cosim.list);

    /* Rank 0 speaks for all; if another ended in failure, the launcher would cut it short. */
    const bool speaks = cosim.cluster.rank == 0;
    const int status = checker_close(&cosim.checker, ok && speaks, summary, error);

    cluster_leave(&cosim.cluster);
    return speaks ? status : STATUS_OK;
}

const struct command cosim_command = {"cosim", "run random cases through C and RTL in lockstep",
                                      "UNIT...|--all [--count N] [--seed S] [--wave F]",
                                      "cdna3.f16 cdna2.f16,round=rz --count 1e6", run};
