#include "engines/dut/dut.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "engines/dut/drive.h"
#include "engines/dut/isolate.h"
#include "engines/dut/simulator.h"
#include "engines/verilator/wave_files.h"
#include "waves/gtkw.h"

enum { CLOCKS_BEFORE = 6, CLOCKS_AFTER = 4, LONGEST_WAVE = 512 };

struct dut {
    struct subject subject;
    struct dut_options options;
    struct simulator simulator;
    struct wiring wiring;
    int latency;
};

struct job {
    const struct dut *dut;
    const struct simulator *simulator;
    const struct query *queries;
    struct run *run;
    enum fill fill;
    const char *wave_path;
};

static size_t run_size(size_t count)
{
    return sizeof(struct run) + count * sizeof(struct answer);
}

static struct job job_open(const struct dut *dut, const struct query *queries, size_t count)
{
    struct run *run = shared_allocate(run_size(count));

    run->latency = dut->latency;
    run->count = run->index = count;
    return (struct job){dut, &dut->simulator, queries, run,
                        dut->simulator.hides_x ? FILL_ONES : FILL_RANDOM};
}

static void work(void *context)
{
    const struct job *job = context;
    struct bench bench = {.subject = &job->dut->subject,
                          .one_at_a_time = job->dut->options.one_at_a_time,
                          .run = job->run};

    job->run->clock = 0;
    pins_open(&bench.pins, job->simulator->start(job->simulator, job->fill, job->wave_path),
              &job->dut->wiring);
    if (job->run->latency == DETECT_LATENCY)
        drive_find_latency(&bench);
    else
        drive_batch(&bench, job->queries);
    pins_close(&bench.pins);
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
        console_say("%s has a latency of %d", dut->simulator.top, dut->latency);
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
    bool ok = job_run(dut, &job, error);

    for (size_t i = 0; i < count; i++) {
        queries[i].d = job.run->answers[i].d;
        queries[i].unknown = job.run->answers[i].unknown;
    }
    if (ok && dut->simulator.hides_x) {
        job.fill = FILL_ZEROS;
        ok = job_run(dut, &job, error);
        for (size_t i = 0; i < count; i++)
            queries[i].unknown = queries[i].d ^ job.run->answers[i].d;
    }
    shared_free(job.run, run_size(count));
    return ok;
}

static bool simulator_open(struct simulator *simulator, const struct dut_options *options,
                           enum wave_kind wave, struct message *error)
{
    return (dut_is_vhdl(options->files[0]) ? vhdl_open : verilog_open)(simulator, options, wave,
                                                                       error);
}

static void simulator_close(struct simulator *simulator)
{
    free(simulator->top);
    free(simulator->wave_scope);
    strings_free(&simulator->command);
    strings_free(&simulator->ports);
}

static void dut_close(struct subject *subject)
{
    struct dut *dut = (struct dut *)subject;

    terminals_free(&dut->wiring.terminals);
    wiring_free(&dut->wiring);
    simulator_close(&dut->simulator);
    free(dut);
}

static bool check_control(const struct dut *dut, struct message *error)
{
    const struct wiring *wiring = &dut->wiring;
    const char *top = dut->simulator.top;
    const int valids = wiring->signal[ROLE_IN_VALID].width,
              readies = wiring->signal[ROLE_IN_READY].width;

    if (!wiring_has(wiring, ROLE_CLK) && (dut->simulator.has_registers || dut->options.latency > 0))
        return wiring_ask(wiring, ROLE_CLK, error) || fail_at(error, "%s has registers: ", top);
    if (wiring_has(wiring, ROLE_OUT_VALID) && !valids)
        return wiring_ask(wiring, ROLE_IN_VALID, error);
    if (wiring_has(wiring, ROLE_OUT_VALID) && dut->options.latency != DETECT_LATENCY)
        return fail(error, "%s marks its results with %s, so leave out --latency", top,
                    wiring->signal[ROLE_OUT_VALID].source);
    if (wiring_has(wiring, ROLE_RANDOM) && wiring->shape.block != wiring->shape.unit->block)
        return fail(error, "a tile that takes random bits must have the unit's block as its K");
    return readies <= 1 || (readies == valids && readies <= STREAMS) ||
           fail(error,
                "separate streams, for a, b and c, need a port each in in_valid and in_ready");
}

static bool connect_ports(struct dut *dut, struct message *error)
{
    static const char resting[] =
        "row_i+last_i+random_i"; /* what a unit may not need of mfma_unit */
    struct wiring *wiring = &dut->wiring;
    struct model *model = dut->simulator.start(&dut->simulator, FILL_ZEROS, NULL);

    wiring->terminals = terminals_of(model);
    model->destroy(model);
    if (!wiring_connect(wiring, error) || !ties_check(wiring, error) || !check_control(dut, error))
        return false;
    if (*wiring->guessed)
        console_say("by their names, the ports are %s", wiring->guessed);
    for (size_t i = 0; i < wiring->terminals.count; i++) {
        const struct terminal *terminal = &wiring->terminals.item[i];

        if (terminal->direction == INPUT && !wiring_uses(wiring, i) &&
            !signal_names(resting, terminal->name))
            console_warn("input %.*s has no role and stays 0; see --ports and --tie",
                         path_length(terminal->name), terminal->name);
    }
    return true;
}

struct subject *dut_open(const struct dut_options *options, const struct mfmasim_unit *unit,
                         struct message *error)
{
    struct dut *dut = allocate(1, sizeof *dut);
    struct wiring *wiring = &dut->wiring;

    dut->options = *options;
    *wiring = (struct wiring){"--ports",
                              {unit, options->rows, options->cols, options->block},
                              .guesses = true,
                              .has_latency = options->latency != DETECT_LATENCY};
    if (!dut_options_check(options, error) ||
        !wiring_read(wiring, options->ports, options->ties, error) ||
        !simulator_open(&dut->simulator, options, WAVE_NONE, error) || !connect_ports(dut, error)) {
        dut_close(&dut->subject);
        return NULL;
    }
    dut->subject =
        (struct subject){.block = wiring->shape.block,
                         .rows = options->rows,
                         .cols = options->cols,
                         .keeps_sum = wiring_keeps_sum(wiring),
                         .shows_sum = wiring_keeps_sum(wiring) && !wiring_has(wiring, ROLE_LAST),
                         .lacks_c = !wiring_has(wiring, ROLE_C),
                         .takes_random = wiring_has(wiring, ROLE_RANDOM),
                         .usual_count = dut->simulator.usual_count,
                         .answer = answer,
                         .close = dut_close};
    dut->latency = wiring_has(wiring, ROLE_OUT_VALID) ? 0 : options->latency;
    return &dut->subject;
}

static void write_view(FILE *file, const struct dut *dut, uint64_t marked)
{
    const struct simulator *simulator = &dut->simulator;
    const uint64_t shown = CLOCKS_BEFORE + (uint64_t)max_int(dut->latency, 0),
                   ticks = simulator->ticks_per_ns;

    gtkw_begin(file, simulator->top, -4.5 - log2((double)ticks),
               (marked > shown ? marked - shown : 0) * ticks, marked * ticks + ticks / 2);
    for (size_t i = 0; i < dut->wiring.terminals.count; i++) {
        const struct terminal *terminal = &dut->wiring.terminals.item[i];
        const bool is_element = terminal->width > 1 && !strchr(terminal->name, ':');

        if (wiring_uses(&dut->wiring, i))
            gtkw_signal(file, terminal->width > 1 ? HEX : BIT, terminal->name, "%s.%s%s",
                        simulator->wave_scope, terminal->name,
                        is_element ? phrase_of("[%d:0]", terminal->width - 1).text : "");
    }
}

bool dut_record(struct subject *subject, const struct query *queries, size_t count, size_t index,
                const char *path, struct message *error)
{
    struct dut *dut = (struct dut *)subject;
    struct job job = job_open(dut, queries, count);
    struct simulator recorder = {0};
    struct wave_files files = {0};
    bool at_fault;

    /* A first run finds the clock to stop at. */
    job.run->index = index;

    bool ok = (isolate(work, &job, &at_fault, error) ||
               fail(error, "the simulation does not end in order")) &&
              simulator_open(&recorder, &dut->options, wave_kind_of(path), error) &&
              (job.wave_path = wave_files_open(&files, path, error));
    const uint64_t marked = job.run->marked;

    job.simulator = &recorder;
    *job.run = (struct run){.latency = dut->latency,
                            .index = index,
                            .first = marked > LONGEST_WAVE ? marked - LONGEST_WAVE : 0,
                            .last = marked + (marked ? CLOCKS_AFTER : LONGEST_WAVE),
                            .count = count};
    if (ok)
        write_view(files.view.file, dut, marked);
    ok = ok && isolate(work, &job, &at_fault, error) && wave_files_commit(&files, error);
    wave_files_discard(&files);
    simulator_close(&recorder);
    shared_free(job.run, run_size(count));
    return ok;
}
