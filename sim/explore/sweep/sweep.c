#include "explore/sweep/sweep.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "arith/dot.h"
#include "base/console.h"
#include "base/memory.h"
#include "cosim/lockstep.h"
#include "engines/verilator/dot_rtl.h"
#include "explore/sweep/search.h"

/* One thread's state. */
struct worker {
    const struct sweep *sweep;
    const char *cache;
    struct digest inputs; /* all that errors depend on, but the unit */
    const struct point *point;
    struct reference reference[MOST_WORKLOADS];
};

/* The program's own bytes stand for the model, so no rebuild can meet an older one's results. */
static bool digest_inputs(const struct sweep *sweep, struct digest *digest, struct message *error)
{
    static const char path[] = "/proc/self/exe";
    FILE *program = fopen(path, "rb");
    char buffer[BUFSIZ];

    if (!program)
        return fail(error, "cannot read %s: %s", path, strerror(errno));
    for (size_t got = sizeof buffer; got == sizeof buffer;) {
        got = fread(buffer, 1, sizeof buffer, program);
        digest_add(digest, buffer, got);
    }
    fclose(program);
    digest_add(digest, &sweep->input_round, sizeof sweep->input_round);
    for (size_t i = 0; i < sweep->workloads; i++)
        workload_digest(&sweep->workload[i], digest);
    return true;
}

static bool make_errors(void *context, const char *folder, struct message *error)
{
    struct worker *worker = context;
    const struct sweep *sweep = worker->sweep;
    struct errors accuracy[MOST_WORKLOADS] = {0};

    for (size_t i = 0; i < sweep->workloads; i++)
        accuracy[i] = errors_of(&worker->point->unit, &sweep->workload[i], sweep->input_round,
                                &worker->reference[i]);

    char *path = text_of("%s/product", folder);
    FILE *file = fopen(path, "wb");
    const bool written =
        file && fwrite(accuracy, sweep->workloads * sizeof *accuracy, 1, file) == 1;
    const bool ok = (file && fclose(file) == 0 && written) ||
                    fail(error, "cannot write %s: %s", path, strerror(errno));

    free(path);
    return ok;
}

static bool find_errors(struct worker *worker, struct outcome *outcome)
{
    struct digest digest = worker->inputs;

    digest_add(&digest, &worker->point->design, sizeof worker->point->design);

    char *path = cache_get(worker->cache, digest, ".errors", make_errors, worker, &outcome->cause);

    if (!path)
        return false;

    FILE *file = fopen(path, "rb");
    const bool ok =
        (file && fread(outcome->accuracy, worker->sweep->workloads * sizeof *outcome->accuracy, 1,
                       file) == 1) ||
        fail(&outcome->cause, "cannot read %s; delete it to have it made again", path);

    if (file)
        fclose(file);
    free(path);
    return ok;
}

static enum verdict run_lockstep(struct device *device, const struct mfmasim_unit *unit,
                                 uint64_t seed, struct message *cause)
{
    struct layout layout;

    dot_layout(unit, NULL, &layout);
    if (device->latency != layout.stages || device->trace_slots != layout.slots) {
        fail(cause, "its RTL has other stages than its C model");
        return POINT_MISMATCHED;
    }

    struct batch *batch = allocate(1, sizeof *batch);
    struct lockstep_report report = {0};
    const struct mismatch *first = &report.mismatch;

    batch_start(batch, unit, seed, 0);
    batch_add_cases(batch, LOCKSTEP_CASES);
    lockstep_run(batch, device, &(struct lockstep_options){0}, &report);
    batch_free(batch);
    free(batch);
    if (!first->found)
        return POINT_MEASURED;
    fail(cause, "C and RTL differ in %s of stage %s; see 'cosim %s --seed %" PRIu64 " --count %d'",
         first->signal, first->stage, unit->name, seed, LOCKSTEP_CASES);
    return POINT_MISMATCHED;
}

/* RTL that computes something else is not worth a price. */
static enum verdict find_cost(const struct sweep *sweep, struct outcome *outcome)
{
    const struct point *point = &sweep->space.point[outcome->point];
    const struct mfmasim_unit *unit = &point->unit;
    const struct pricing pricing = {point->stages, sweep->energy, sweep->input_round};
    const double start = omp_get_wtime();
    device_constructor *construct = dot_rtl_load(&sweep->builder, unit, WAVE_NONE, &outcome->cause);
    const double build_seconds = omp_get_wtime() - start;

    if (!construct)
        return POINT_FAILED;

    struct device *device = construct(NULL, 0);
    enum verdict verdict = run_lockstep(device, unit, sweep->seed, &outcome->cause);

    device->destroy(device);
    if (verdict == POINT_MEASURED &&
        !flow_cost(sweep->flow, unit, &pricing, &outcome->cost, &outcome->cause))
        verdict = POINT_FAILED;
    outcome->cost.tool_seconds += build_seconds;
    outcome->priced = verdict == POINT_MEASURED;
    return verdict;
}

static void measure(struct worker *worker, struct outcome *outcome)
{
    const struct sweep *sweep = worker->sweep;

    worker->point = &sweep->space.point[outcome->point];
    if (!find_errors(worker, outcome))
        outcome->verdict = POINT_FAILED;
    else if (sweep->flow && !sweep->searches && !worker->point->errors_only)
        outcome->verdict = find_cost(sweep, outcome);
    if (outcome->verdict != POINT_MEASURED)
        fail_at(&outcome->cause, "%s: ", worker->point->unit.name);
}

/* A guess at the tools' time, from the multipliers and the aligned terms. Only the order counts. */
static int size_of(const struct mfmasim_unit *unit)
{
    const int multiplier = (unit->a.frac_bits + 1) * (unit->b.frac_bits + 1);
    const int exponents = (1 << unit->a.exp_bits) + (1 << unit->b.exp_bits);
    const int term = unit->family == FAMILY_EXACT ? exponents : unit->align_bits;

    return unit->block * (multiplier + 8 * term);
}

static int larger_first(const void *left, const void *right, void *points)
{
    const size_t x = *(const size_t *)left, y = *(const size_t *)right;
    const struct point *point = points;
    const int difference = size_of(&point[y].unit) - size_of(&point[x].unit);

    return difference ? difference : (x > y) - (x < y);
}

/* The points are dealt out to the ranks like cards, the largest first. */
static struct outcome *deal(const struct space *space, const struct cluster *cluster, size_t *count)
{
    size_t *order = allocate(space->points, sizeof *order);
    struct outcome *share = allocate(space->points / (size_t)cluster->size + 1, sizeof *share);

    for (size_t i = 0; i < space->points; i++)
        order[i] = i;
    qsort_r(order, space->points, sizeof *order, larger_first, space->point);
    *count = 0;
    for (size_t i = (size_t)cluster->rank; i < space->points; i += (size_t)cluster->size)
        share[(*count)++].point = order[i];
    free(order);
    return share;
}

static void measure_all(const struct worker *model, struct outcome *share, size_t count,
                        bool speaks)
{
    const struct sweep *sweep = model->sweep;
    size_t done = 0;

#pragma omp parallel num_threads(sweep->threads)
    {
        struct worker worker = *model;

#pragma omp for schedule(dynamic)
        for (size_t i = 0; i < count; i++) {
#pragma omp critical
            if (speaks)
                console_progress((double)done / (double)count, "%s",
                                 sweep->space.point[share[i].point].unit.name);
            measure(&worker, &share[i]);
#pragma omp critical
            done++;
        }
        for (size_t i = 0; i < sweep->workloads; i++)
            reference_free(&worker.reference[i]);
    }
}

static void collect(struct sweep *sweep, const struct cluster *cluster, const struct outcome *share,
                    size_t count)
{
    size_t bytes;
    struct outcome *all = cluster_gather(cluster, share, count * sizeof *share, &bytes);

    sweep->outcome = allocate(sweep->space.points, sizeof *all);
    for (size_t i = 0; i < bytes / sizeof *all; i++)
        sweep->outcome[all[i].point] = all[i];
    free(all);
}

/* Each price decides which point is next, so the first rank does all the pricing. */
static void search(struct sweep *sweep, const struct cluster *cluster)
{
    struct search *search = search_begin(sweep);

    for (int next; (next = search_next(search)) != NO_POINT;) {
        struct outcome *outcome = &sweep->outcome[next];
        const char *name = sweep->space.point[next].unit.name;
        size_t bytes;

        if (cluster->rank == 0) {
            console_progress(-1, "%s", name);
            outcome->verdict = find_cost(sweep, outcome);
            if (outcome->verdict != POINT_MEASURED)
                fail_at(&outcome->cause, "%s: ", name);
        }

        struct outcome *all = cluster_gather(cluster, outcome, sizeof *outcome, &bytes);

        *outcome = all[0];
        free(all);
        search_learn(search, (size_t)next);
    }
    search_end(search);
}

/* Machines that differ in program, data or tools would give a table of figures that don't compare.
 */
static bool ranks_match(const struct sweep *sweep, const struct cluster *cluster,
                        struct digest digest, struct message *error)
{
    const struct digest tools = sweep->flow ? flow_digest(sweep->flow) : (struct digest){0};
    size_t bytes;
    bool same = true;

    digest_add(&digest, &tools, sizeof tools);
    digest_add_text(&digest, phrase_of("%d %d %d %a", !sweep->energy, sweep->objective,
                                       sweep->searches, sweep->max_rms)
                                 .text);
    for (size_t i = 0; i < sweep->space.points; i++) {
        digest_add(&digest, &sweep->space.point[i].design, sizeof digest);
        digest_add(&digest, &sweep->space.point[i].stages, sizeof(int));
    }

    struct digest *all = cluster_gather(cluster, &digest, sizeof digest, &bytes);

    for (size_t i = 0; i < bytes / sizeof *all; i++)
        same = same && all[i].state == digest.state;
    free(all);
    return same || fail(error, "the ranks differ in their program, options, data or tools");
}

bool sweep_run(struct sweep *sweep, const struct cluster *cluster, struct message *error)
{
    char *cache = cache_open(error);
    struct worker worker = {.sweep = sweep, .cache = cache};
    const bool ok =
        cluster_agree(cluster, cache && digest_inputs(sweep, &worker.inputs, error), error) &&
        ranks_match(sweep, cluster, worker.inputs, error);

    if (ok) {
        size_t count;
        struct outcome *share = deal(&sweep->space, cluster, &count);

        measure_all(&worker, share, count, cluster->rank == 0);
        collect(sweep, cluster, share, count);
        free(share);
        if (sweep->searches)
            search(sweep, cluster);
        sweep_mark_fronts(sweep);
    }
    free(cache);
    return ok;
}

void sweep_free(struct sweep *sweep)
{
    space_free(&sweep->space);
    for (size_t i = 0; i < sweep->workloads; i++)
        workload_free(&sweep->workload[i]);
    if (sweep->flow)
        flow_close(sweep->flow);
    builder_close(&sweep->builder);
    free(sweep->outcome);
}
