/* What replay and cosim share: running batches on threads, waveforms, and keeping failures. */
#ifndef COSIM_CHECKER_H
#define COSIM_CHECKER_H

#include "base/report.h"
#include "cosim/recorder.h"
#include "engines/systemc.h"
#include "engines/verilator/dot_rtl.h"

enum engine { ENGINE_LOCKSTEP, ENGINE_C, ENGINE_RTL, ENGINE_SYSTEMC, ENGINE_FAST, ENGINES };

/* A batch, and what became of it. */
struct task {
    struct batch batch;
    size_t cases; /* random cases still to be added, by the thread that runs it */
    device_constructor *construct;
    struct lockstep_report report;
};

/* Start from all zeros but for the first group. */
struct checker {
    enum engine engine;
    bool runs_rtl; /* as the engine says; a choice only for ENGINE_SYSTEMC */
    bool count_bins;
    const char *rtl, *wave; /* either may be NULL */
    int threads;
    uint64_t seed;
    uint64_t show;                       /* the most failures to keep */
    void (*on_failure)(json_t *failure); /* hears of each as it is kept; may be NULL */

    uint64_t passed, failed;
    json_t *failures;

    struct builder builder;       /* if it runs RTL */
    systemc_constructor *systemc; /* for ENGINE_SYSTEMC */
    struct recorder recorder;     /* for `wave` */
    bool wave_started, mismatch_recorded;
};

bool checker_open(struct checker *checker, struct message *error);

/* Builds what is missing, runs the tasks in parallel, and adds them to the waveform. */
bool checker_run(struct checker *checker, struct task *tasks, size_t count, struct message *error);

/* Keeps the task's mismatch between C and RTL. `place` names the row, and `repeat` holds the
 * arguments of a command that runs it again; NULL lets its vector line serve. Frees both. */
void checker_keep_mismatch(struct checker *checker, struct task *task, char *place, char *repeat);

/* Keeps a row whose `result` is not the expected one. */
void checker_keep_wrong_result(struct checker *checker, const struct row *row, uint64_t result);

/* Puts the waveform in place. The caller releases `failures`. */
bool checker_close(struct checker *checker, struct message *error);

#endif
