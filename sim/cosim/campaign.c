#include "cosim/campaign.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/console.h"
#include "base/memory.h"

enum { TASKS_PER_THREAD = 32 };

static void keep_mismatch(struct campaign *campaign, struct task *task)
{
    const struct batch *batch = &task->batch;
    const struct mismatch *mismatch = &task->report.mismatch;
    char *place = mismatch->has_block ? text_of("case %" PRIu64, batch->first + mismatch->block.job)
                                      : text_of("cases from %" PRIu64, batch->first);
    char *repeat = text_of("cosim %s --seed %" PRIu64 " --first %" PRIu64 " --count %zu",
                           batch->unit.name, batch->seed, batch->first, batch->count);

    checker_keep_mismatch(&campaign->checker, task, place, repeat);
}

/* The batches of all units are numbered in one sequence. */
static uint64_t batches_per_unit(const struct campaign *campaign)
{
    return (campaign->count + BATCH_ROWS - 1) / BATCH_ROWS;
}

static struct campaign_unit *unit_of(const struct campaign *campaign, uint64_t batch)
{
    return &campaign->unit[batch / batches_per_unit(campaign)];
}

static bool run_tasks(struct campaign *campaign, struct task *tasks, uint64_t first, size_t count,
                      struct message *error)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t before = (first + i) % batches_per_unit(campaign) * BATCH_ROWS;
        const uint64_t left = campaign->count - before;

        batch_start(&tasks[i].batch, &unit_of(campaign, first + i)->unit, campaign->checker.seed,
                    campaign->first + before);
        tasks[i].cases = left < BATCH_ROWS ? left : BATCH_ROWS;
    }
    return checker_run(&campaign->checker, tasks, count, error);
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
static bool keep_remote_mismatch(struct campaign *campaign, uint64_t batch, struct message *error)
{
    struct task task = {0};
    const bool ok =
        run_tasks(campaign, &task, batch, 1, error) &&
        (task.report.mismatch.found || fail(error,
                                            "cases of %s fail on another rank but not on rank 0; "
                                            "do all ranks have the same mfmasim and RTL?",
                                            task.batch.unit.name));

    if (ok)
        keep_mismatch(campaign, &task);
    batch_free(&task.batch);
    return ok;
}

static void add_up(struct campaign *campaign, struct campaign_unit *unit,
                   const struct outcome *outcome)
{
    campaign->checker.failed += outcome->failed;
    campaign->checker.passed += outcome->cases - outcome->failed;
    unit->total.failed += outcome->failed;
    unit->total.cases += outcome->cases;
    unit->total.blocks += outcome->blocks;
    unit->total.clocks += outcome->clocks;
    for (int bin = 0; bin < BINS; bin++)
        unit->total.coverage.hits[bin] += outcome->coverage.hits[bin];
    if (unit->total.cases == campaign->count)
        campaign->on_unit(campaign->context, unit);
}

/* Rank 0 reports on all ranks' batches from `first` on, of which `tasks` are the first `own`. Only
 * a unit's first mismatch is kept: the others are most likely the same fault. */
static bool report(struct campaign *campaign, uint64_t first, struct task *tasks, size_t own,
                   struct message *error)
{
    struct outcome *mine = allocate(own + 1, sizeof *mine);
    size_t bytes;
    bool ok = true;

    for (size_t i = 0; i < own; i++)
        mine[i] = outcome_of(&tasks[i]);

    struct outcome *all = cluster_gather(&campaign->cluster, mine, own * sizeof *mine, &bytes);

    for (size_t i = 0; ok && campaign->cluster.rank == 0 && i < bytes / sizeof *all; i++) {
        struct campaign_unit *unit = unit_of(campaign, first + i);

        if (all[i].failed && !unit->total.failed && i < own)
            keep_mismatch(campaign, &tasks[i]);
        else if (all[i].failed && !unit->total.failed)
            ok = keep_remote_mismatch(campaign, first + i, error);
        add_up(campaign, unit, &all[i]);
    }
    free(mine);
    free(all);
    return cluster_agree(&campaign->cluster, ok, error);
}

/* A window of batches at a time, of which each rank takes an equal run. */
bool campaign_run(struct campaign *campaign, struct message *error)
{
    const struct cluster *cluster = &campaign->cluster;
    const uint64_t total = batches_per_unit(campaign) * campaign->units;
    const uint64_t rank = (uint64_t)cluster->rank, ranks = (uint64_t)cluster->size;
    size_t bytes;
    int *threads = cluster_gather(cluster, &campaign->checker.threads, sizeof *threads, &bytes);
    const size_t most = TASKS_PER_THREAD * (size_t)threads[0];
    struct task *tasks = allocate(most, sizeof *tasks);
    bool ok = true;

    for (uint64_t done = 0; ok && done < total; done += most * ranks) {
        const uint64_t window = total - done < most * ranks ? total - done : most * ranks;
        const uint64_t start = window * rank / ranks, count = window * (rank + 1) / ranks - start;

        if (rank == 0)
            console_progress((double)done / (double)total, "%s",
                             unit_of(campaign, done)->unit.name);
        ok =
            cluster_agree(cluster, run_tasks(campaign, tasks, done + start, count, error), error) &&
            report(campaign, done, tasks, count, error);
    }
    for (size_t i = 0; i < most; i++)
        batch_free(&tasks[i].batch);
    free(tasks);
    free(threads);
    return ok;
}
