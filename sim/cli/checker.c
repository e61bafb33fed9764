#include "cli/checker.h"

#include <inttypes.h>
#include <omp.h>
#include <string.h>

#include "arith/dot.h"
#include "base/console.h"
#include "base/plug_in.h"
#include "cli/rtl_options.h"

static bool open_engine(struct checker *checker, struct message *error)
{
    static const char *const backends[] = {"c", "rtl"};
    const char *backend = checker->options->backend;
    int on_rtl = 0;

    if (checker->engine != ENGINE_SYSTEMC) {
        checker->runs_rtl = checker->engine == ENGINE_LOCKSTEP || checker->engine == ENGINE_RTL;
        return !backend || fail(error, "--backend needs --engine systemc");
    }
    if (backend && !choose("--backend", backend, backends, 2, &on_rtl, error))
        return false;
    checker->runs_rtl = on_rtl;
    *(void **)&checker->systemc =
        plug_in_symbol("systemc", "mfma_systemc_construct", "libsystemc-dev and g++", error);
    return checker->systemc;
}

bool checker_open(struct checker *checker, const struct checker_options *options,
                  enum engine engine, struct message *error)
{
    *checker = (struct checker){.options = options,
                                .engine = engine,
                                .seed = 1,
                                .threads = omp_get_max_threads(),
                                .show = 10,
                                .builder.announce = announce_build,
                                .failures = json_array()};
    if (!option_number("seed", options->seed, 0, INT64_MAX, &checker->seed, error) ||
        !option_threads(options->threads, &checker->threads, error) ||
        !option_number("show", options->show, 0, INT32_MAX, &checker->show, error) ||
        !open_engine(checker, error))
        return false;
    return check_rtl_options(checker->runs_rtl, options->rtl, options->wave, error) &&
           (!checker->runs_rtl || builder_open(&checker->builder, options->rtl, error));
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
        if (!wanted || console_interrupted() ||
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
    return ok && !console_interrupted();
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
        checker->systemc(task->batch.unit.name, checker->runs_rtl, checker->options->rtl, error);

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
        !recorder_open(recorder, &checker->builder, &task->batch.unit, checker->options->wave,
                       checker->engine != ENGINE_LOCKSTEP, 0, error))
        return false;
    checker->wave_started = true;
    if (same_unit(&task->batch.unit, &recorder->unit) && !recorder->ends_in_mismatch)
        recorder_add(recorder, &task->batch, &task->report.mismatch);
    return !console_interrupted();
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

    for (size_t i = 0; ok && checker->options->wave && i < count; i++)
        ok = record(checker, &tasks[i], error);
    return ok;
}

static bool close_wave(struct checker *checker, struct message *error)
{
    if (!checker->recorder.device)
        return true;
    if (!recorder_close(&checker->recorder, error))
        return false;
    announce_wave(checker->recorder.unit.name, checker->options->wave);
    return true;
}

int checker_close(struct checker *checker, bool ok, json_t *summary, struct message *error)
{
    struct message later_error;

    console_clear();
    ok = close_wave(checker, ok ? error : &later_error) && ok;
    if (ok && checker->options->as_json) {
        json_object_update_new(
            summary, json_pack("{sI sI sO}", "passed", (json_int_t)checker->passed, "failed",
                               (json_int_t)checker->failed, "failures", checker->failures));
        json_print(json_incref(summary));
    } else if (ok) {
        printf("%" PRIu64 " passed, %" PRIu64 " failed\n", checker->passed, checker->failed);
    }
    json_decref(summary);
    json_decref(checker->failures);
    builder_close(&checker->builder);
    if (ok && checker->passed + checker->failed == 0)
        ok = fail(error, "no case was checked: no row has an expected result");
    return !ok ? STATUS_ERROR : checker->failed ? STATUS_MISMATCH : STATUS_OK;
}
