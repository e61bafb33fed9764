#include "cli/checker_options.h"

#include <omp.h>

#include "base/console.h"
#include "cli/rtl_options.h"

static void print_failure(json_t *failure)
{
    console_clear();
    template_write(
        stdout,
        "{place}: {unit}: {?stage}mismatch at clock {clock}, stage {stage}, in {signal}\n"
        "  C         {c}\n"
        "  RTL       {rtl}\n"
        "{:}wrong result\n"
        "{?label}  label     {label}\n{/}"
        "  expected  {expected}{?expected_value} = {expected_value}{/}\n"
        "  got       {got} = {got_value}\n{/}"
        "{?vector}  vector    {vector}\n{/}"
        "{?repeat}  repeat    {repeat}\n{/}"
        "{?wave}  waveform  {_viewer}\n{/}\n",
        failure);
}

bool checker_start(struct checker *checker, const struct checker_options *options,
                   struct message *error)
{
    static const char *const backends[] = {"c", "rtl"};
    const enum engine engine = checker->engine;
    int on_rtl = engine == ENGINE_LOCKSTEP || engine == ENGINE_RTL;

    *checker = (struct checker){engine,
                                .rtl = options->rtl,
                                .wave = options->wave,
                                .threads = omp_get_max_threads(),
                                .seed = 1,
                                .show = 10,
                                .on_failure = options->as_json ? NULL : print_failure};
    if (!option_number("seed", options->seed, 0, INT64_MAX, &checker->seed, error) ||
        !option_threads(options->threads, &checker->threads, error) ||
        !option_number("show", options->show, 0, INT32_MAX, &checker->show, error))
        return false;
    if (options->backend && engine != ENGINE_SYSTEMC)
        return fail(error, "--backend needs --engine systemc");
    if (options->backend && !choose("--backend", options->backend, backends, 2, &on_rtl, error))
        return false;
    checker->runs_rtl = on_rtl;
    return check_rtl_options(on_rtl, options->rtl, options->wave, error) &&
           checker_open(checker, error);
}

int checker_finish(struct checker *checker, bool ok, json_t *report, bool as_json,
                   struct message *error)
{
    const bool has_wave = checker->recorder.device;
    const bool closed = checker_close(checker, ok ? error : &(struct message){0});

    console_clear();
    if (has_wave && closed)
        announce_wave(checker->recorder.unit.name, checker->wave);
    ok = ok && closed;
    json_object_update_new(report,
                           json_pack("{so so so?}", "passed", json_count(checker->passed), "failed",
                                     json_count(checker->failed), "failures", checker->failures));
    report_print(report, ok && as_json, ok ? "{passed} passed, {failed} failed\n" : "");
    if (ok && checker->passed + checker->failed == 0)
        ok = fail(error, "no case was checked: no row has an expected result");
    return !ok ? STATUS_ERROR : checker->failed ? STATUS_MISMATCH : STATUS_OK;
}
