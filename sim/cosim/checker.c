#include "cosim/checker.h"

#include <string.h>

#include "arith/dot.h"
#include "base/console.h"
#include "base/interrupt.h"
#include "base/plug_in.h"

bool checker_open(struct checker *checker, struct message *error)
{
    checker->failures = json_array();
    checker->builder.announce = announce_build;
    if (checker->engine == ENGINE_SYSTEMC &&
        !(*(void **)&checker->systemc =
              plug_in_symbol("systemc", "mfma_systemc_construct", "libsystemc-dev and g++", error)))
        return false;
    return !checker->runs_rtl || builder_open(&checker->builder, checker->rtl, error);
}

static bool same_unit(const struct mfmasim_unit *x, const struct mfmasim_unit *y)
{
    return strcmp(x->name, y->name) == 0;
}

/* An edited RTL may have other stages, and then there is nothing to compare. */
static bool load(const struct checker *checker, struct task *task, struct message *error)
{
    struct layout layout;

    task->construct = dot_rtl_load(&checker->builder, &task->batch.unit, WAVE_NONE, error);
    if (!task->construct)
        return false;

    struct device *device = task->construct(NULL, 0);

    dot_layout(&task->batch.unit, NULL, &layout);

    const bool ok = checker->engine != ENGINE_LOCKSTEP ||
                    (device->latency == layout.stages && device->trace_slots == layout.slots) ||
                    fail(error,
                         "the RTL of %s has %d stages and %d trace slots, the C model %d and %d; "
                         "'replay --engine rtl' runs it alone",
                         task->batch.unit.name, device->latency, device->trace_slots, layout.stages,
                         layout.slots);

    device->destroy(device);
    return ok;
}

static bool load_all(const struct checker *checker, struct task *tasks, size_t count,
                     struct message *error)
{
    bool ok = true;

#pragma omp parallel for schedule(dynamic) num_threads(checker->threads)
    for (size_t i = 0; i < count; i++) {
        struct message failure;
        bool wanted;

#pragma omp atomic read
        wanted = ok;
        tasks[i].construct = NULL;
        if (!wanted || interrupted() ||
            (i > 0 && same_unit(&tasks[i].batch.unit, &tasks[i - 1].batch.unit)))
            continue;
        if (!load(checker, &tasks[i], &failure)) {
#pragma omp critical
            *error = failure;
#pragma omp atomic write
            ok = false;
        }
    }
    for (size_t i = 1; i < count; i++) {
        if (!tasks[i].construct)
            tasks[i].construct = tasks[i - 1].construct;
    }
    return ok && !interrupted();
}

static void run_task(const struct checker *checker, struct task *task)
{
    const struct lockstep_options options = {.rtl_alone = checker->engine == ENGINE_RTL,
                                             .count_bins = checker->count_bins};

    batch_add_cases(&task->batch, task->cases);
    if (!checker->runs_rtl) {
        (checker->engine == ENGINE_FAST ? batch_compute_by_gemm : batch_compute)(&task->batch);
        return;
    }

    struct device *device = task->construct(NULL, 0);

    lockstep_run(&task->batch, device, &options, &task->report);
    device->destroy(device);
}

/* The module has no trace port, so only its results and its handshake are judged. */
static bool run_in_systemc(const struct checker *checker, struct task *task, struct message *error)
{
    const struct lockstep_options options = {.rtl_alone = true};
    struct device *device =
        checker->systemc(task->batch.unit.name, checker->runs_rtl, checker->rtl, error);

    if (!device)
        return false;
    batch_add_cases(&task->batch, task->cases);
    lockstep_run(&task->batch, device, &options, &task->report);
    device->destroy(device);
    return true;
}

static bool record(struct checker *checker, struct task *task, struct message *error)
{
    struct recorder *recorder = &checker->recorder;

    if (!checker->wave_started &&
        !recorder_open(recorder, &checker->builder, &task->batch.unit, checker->wave,
                       checker->engine != ENGINE_LOCKSTEP, 0, error))
        return false;
    checker->wave_started = true;
    if (same_unit(&task->batch.unit, &recorder->unit) && !recorder->ends_in_mismatch)
        recorder_add(recorder, &task->batch, &task->report.mismatch);
    return !interrupted();
}

bool checker_run(struct checker *checker, struct task *tasks, size_t count, struct message *error)
{
    bool ok = !checker->runs_rtl || load_all(checker, tasks, count, error);

    if (!ok)
        return false;

    if (checker->engine == ENGINE_SYSTEMC) { /* whose kernel knows one thread */
        for (size_t i = 0; ok && i < count; i++)
            ok = run_in_systemc(checker, &tasks[i], error);
    } else {
#pragma omp parallel for schedule(dynamic) num_threads(checker->threads)
        for (size_t i = 0; i < count; i++)
            run_task(checker, &tasks[i]);
    }

    for (size_t i = 0; ok && checker->wave && i < count; i++)
        ok = record(checker, &tasks[i], error);
    return ok;
}

bool checker_close(struct checker *checker, struct message *error)
{
    const bool ok = recorder_close(&checker->recorder, error);

    builder_close(&checker->builder);
    return ok;
}
