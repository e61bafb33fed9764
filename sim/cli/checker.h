/* What replay and cosim share: running batches on threads, waveforms, and reporting failures. */
#ifndef CLI_CHECKER_H
#define CLI_CHECKER_H

#include "cli/command.h"
#include "cosim/recorder.h"
#include "engines/systemc.h"
#include "engines/verilator/dot_rtl.h"

enum engine { ENGINE_LOCKSTEP, ENGINE_C, ENGINE_RTL, ENGINE_SYSTEMC, ENGINE_FAST, ENGINES };

struct checker_options {
    char *seed, *threads, *rtl, *wave, *show;
    char *backend; /* of ENGINE_SYSTEMC */
    int as_json;
};

#define CHECKER_OPTIONS(options)                                                                   \
    VALUE_OPTION("seed", &(options).seed, "S", "seed of all that is random (default 1)"),          \
        VALUE_OPTION("wave", &(options).wave, "F",                                                 \
                     "record the first unit to F.fst or F.vcd, with a GTKWave save file"),         \
        VALUE_OPTION("rtl", &(options).rtl, "DIR",                                                 \
                     "use the RTL that DIR/files.f lists, not the built-in one"),                  \
        VALUE_OPTION("threads", &(options).threads, "N", "threads (default: one a core)"),         \
        VALUE_OPTION("show", &(options).show, "N", "failures to show in full (default 10)"),       \
        FLAG_OPTION("json", &(options).as_json, "report as JSON")

/* A batch, and what became of it. */
struct task {
    struct batch batch;
    size_t cases; /* random cases still to be added, by the thread that runs it */
    device_constructor *construct;
    struct lockstep_report report;
};

struct checker {
    const struct checker_options *options;
    enum engine engine;
    bool runs_rtl;
    bool count_bins;
    int threads;
    uint64_t seed, show;
    uint64_t passed, failed;

    struct builder builder;       /* if it runs RTL */
    systemc_constructor *systemc; /* for ENGINE_SYSTEMC */
    struct recorder recorder;     /* for --wave */
    bool wave_started, mismatch_recorded;
    json_t *failures;
};

bool checker_open(struct checker *checker, const struct checker_options *options,
                  enum engine engine, struct message *error);

/* Builds what is missing, runs the tasks in parallel, and adds them to the waveform. */
bool checker_run(struct checker *checker, struct task *tasks, size_t count, struct message *error);

/* Reports the task's mismatch between C and RTL. `place` names the row, and `repeat` holds the
 * arguments of a command that runs it again; NULL lets its vector line serve. */
void checker_show_mismatch(struct checker *checker, struct task *task, const char *place,
                           const char *repeat);

/* Reports a row whose `result` is not the expected one. */
void checker_show_wrong_result(struct checker *checker, const struct row *row, const char *place,
                               uint64_t result);

/* Closes the waveform. If all went `ok`, ends the report with the totals, adding them to `summary`
 * under --json. Releases `summary`, and returns the exit status. */
int checker_close(struct checker *checker, bool ok, json_t *summary, struct message *error);

#endif
