#include "engines/dut/dut.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/console.h"
#include "base/memory.h"
#include "engines/dut/build.h"
#include "engines/dut/drive.h"
#include "engines/dut/isolate.h"
#include "engines/verilator/wave_files.h"
#include "waves/gtkw.h"

enum { CLOCKS_BEFORE = 12, CLOCKS_AFTER = 4, LONGEST_WAVE = 512 };

struct dut {
    struct subject subject;
    struct dut_options options;
    struct builder builder;
    struct wiring wiring; /* its model stays as constructed: only children run it */
    int latency;
};

struct job {
    const struct dut *dut;
    const struct query *queries;
    struct run *run;

    model_constructor *recorder; /* NULL without a waveform */
    const char *wave_path;
};

static size_t run_size(size_t count)
{
    return sizeof(struct run) + count * sizeof(uint64_t);
}

static struct job job_open(const struct dut *dut, const struct query *queries, size_t count)
{
    struct run *run = shared_allocate(run_size(count));

    run->latency = dut->latency;
    run->count = run->index = count;
    return (struct job){.dut = dut, .queries = queries, .run = run};
}

static void work(void *context)
{
    const struct job *job = context;
    struct wiring wiring = job->dut->wiring;

    if (job->recorder && !wiring_connect(&wiring, job->recorder(job->wave_path), &job->dut->options,
                                         &job->run->fault))
        abort(); /* the same ports have been connected before */
    if (job->run->latency == DETECT_LATENCY)
        drive_find_latency(&wiring, job->run);
    else
        drive_batch(&wiring, job->queries, job->run);
    if (job->recorder)
        wiring.model->destroy(wiring.model);
}

static bool job_run(struct dut *dut, struct job *job, struct message *error)
{
    struct message cause;

    if (!isolate(work, job, &dut->subject.at_fault, &cause))
        return fail(error, "%s in clock %" PRIu64, cause.text, job->run->clock);
    dut->subject.at_fault = job->run->at_fault;
    return !job->run->at_fault || fail(error, "%s", job->run->fault.text);
}

static bool find_latency(struct dut *dut, struct message *error)
{
    struct job job = job_open(dut, NULL, 0);
    const bool ok = job_run(dut, &job, error);

    dut->latency = job.run->latency;
    if (ok)
        console_say("%s has a latency of %d", dut->options.top, dut->latency);
    shared_free(job.run, run_size(0));
    return ok;
}

static bool answer(struct subject *subject, struct query *queries, size_t count,
                   struct message *error)
{
    struct dut *dut = (struct dut *)subject;

    if (dut->latency == DETECT_LATENCY && !find_latency(dut, error))
        return false;
    if (!count)
        return true;

    struct job job = job_open(dut, queries, count);
    const bool ok = job_run(dut, &job, error);

    for (size_t i = 0; i < count; i++)
        queries[i].d = job.run->results[i];
    shared_free(job.run, run_size(count));
    return ok;
}

static void dut_close(struct subject *subject)
{
    struct dut *dut = (struct dut *)subject;

    if (dut->wiring.model)
        dut->wiring.model->destroy(dut->wiring.model);
    builder_close(&dut->builder);
    free(dut);
}

struct subject *dut_open(const struct dut_options *options, const struct format *a,
                         const struct format *b, const struct format *out, int block,
                         struct message *error)
{
    struct dut *dut = allocate(1, sizeof *dut);
    model_constructor *construct = NULL;

    dut->options = *options;
    dut->wiring = (struct wiring){.a = *a, .b = *b, .out = *out, .block = block};
    if (!dut_builder_open(&dut->builder, options, error) ||
        !(construct = dut_load(&dut->builder, options, WAVE_NONE, error)) ||
        !wiring_connect(&dut->wiring, construct(NULL), options, error)) {
        dut_close(&dut->subject);
        return NULL;
    }
    dut->subject =
        (struct subject){.block = dut->wiring.block, .answer = answer, .close = dut_close};
    dut->latency = dut->wiring.port[ROLE_OUT_VALID] ? 0 : options->latency;
    return &dut->subject;
}

static void write_view(FILE *file, const struct dut *dut, uint64_t marked)
{
    const uint64_t shown = CLOCKS_BEFORE / 2 + (uint64_t)dut->latency;

    gtkw_begin(file, dut->options.top, -4.5, marked > shown ? marked - shown : 0, marked);
    for (int i = 0; i < ROLES; i++) {
        const struct port *port = dut->wiring.port[port_order[i]];

        for (int k = 0; port && k < port->elements; k++) {
            char *name =
                port->elements > 1 ? text_of("%s[%d]", port->name, k) : text_of("%s", port->name);

            if (port->msb == port->lsb)
                gtkw_signal(file, BIT, name, "TOP.%s", name);
            else
                gtkw_signal(file, HEX, name, "TOP.%s[%d:%d]", name, port->msb, port->lsb);
            free(name);
        }
    }
}

bool dut_record(struct subject *subject, const struct query *queries, size_t count, size_t index,
                const char *path, struct message *error)
{
    struct dut *dut = (struct dut *)subject;
    struct job job = job_open(dut, queries, count);
    struct wave_files files = {0};
    bool at_fault;

    /* A first run finds the clock to stop at. */
    job.run->index = index;

    bool ok = (isolate(work, &job, &at_fault, error) ||
               fail(error, "the simulation does not end in order")) &&
              (job.recorder = dut_load(&dut->builder, &dut->options, wave_kind_of(path), error)) &&
              (job.wave_path = wave_files_open(&files, path, error));
    const uint64_t marked = job.run->marked;

    *job.run = (struct run){.latency = dut->latency,
                            .index = index,
                            .first = marked > LONGEST_WAVE ? marked - LONGEST_WAVE : 0,
                            .last = marked + (marked ? CLOCKS_AFTER : LONGEST_WAVE),
                            .count = count};
    if (ok)
        write_view(files.view.file, dut, marked);
    ok = ok && isolate(work, &job, &at_fault, error) && wave_files_commit(&files, error);
    wave_files_discard(&files);
    shared_free(job.run, run_size(count));
    return ok;
}
