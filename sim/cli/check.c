#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "base/output.h"
#include "cli/check_failure.h"
#include "cli/subject_options.h"
#include "engines/dut/dut.h"
#include "engines/verilator/wave_files.h"
#include "files/vectors.h"
#include "validate/check/capture.h"
#include "validate/check/directed.h"

enum { DUT_COUNT = 1000000, COMMAND_COUNT = 100000, BOARD_COUNT = 20000 };

struct request {
    struct subject_options subject;
    char *capture, *map, *vectors, *count, *seed, *wave, *junit;
    int exact_nan, as_json;
};

struct session {
    const struct request *request;
    struct check check;
    uint64_t count, seed;
    struct capture_findings capture;
    struct output junit;
    json_t *report;
};

static bool check_choices(const struct request *request, struct message *error)
{
    const struct subject_options *subject = &request->subject;
    const int subjects = (subject->dut != NULL) + (subject->serial != NULL) +
                         (subject->command != NULL) + (request->capture != NULL);

    if (subjects != 1)
        return fail(error, "give one of --dut, --serial, --capture and --command");
    if (request->capture && (subject_options_describe_design(subject) || subject->baud ||
                             request->vectors || request->count || request->seed))
        return fail(error, "--capture brings its own cases; --map and --latency describe it");
    if (request->map && !request->capture)
        return fail(error, "--map goes with --capture; a design's ports are named with --ports");
    if (request->vectors && request->count)
        return fail(error, "--vectors replaces the random cases, so leave out --count");
    if (request->junit && strcmp(request->junit, "-") == 0)
        return fail(error, "--junit needs a file, as the report goes to standard output");
    if (request->wave && !subject->dut)
        return fail(error, "--wave goes with --dut");
    if (request->wave && !wave_kind_of(request->wave))
        return fail(error, "--wave takes a name that ends in .fst or .vcd, not '%s'",
                    request->wave);
    return true;
}

static void note_skipped(void *context, const char *path, const char *reason)
{
    (void)context;
    console_say("%s: %s", path, reason);
}

static bool run_capture(struct session *session, const struct row_sink *sink, struct message *error)
{
    const struct request *request = session->request;
    uint64_t given = 0;

    if (!option_number("latency", request->subject.latency, 0, LONGEST_LATENCY, &given, error))
        return false;

    const struct capture_options options = {request->capture, request->map,
                                            request->subject.latency ? (int)given : -1};
    const bool ok = capture_read(&options, sink->unit, sink, &session->capture, error);

    if (!ok && !session->capture.at_fault)
        return false;
    if (options.latency < 0)
        console_say("the capture has a latency of %d", session->capture.latency);
    return check_flush(&session->check, error) && ok;
}

static bool has_same_formats(void *check, const struct mfmasim_unit *other)
{
    return unit_same_formats(other, &((const struct check *)check)->reference.unit);
}

static bool run_generated(struct session *session, const struct row_sink *sink,
                          struct message *error)
{
    struct check *check = &session->check;
    struct scene scene;

    cases_init(&scene, sink->unit, session->seed);
    check->phase = PHASE_DIRECTED;

    bool ok = directed_rows(&scene, sink, error) && check_flush(check, error);

    for (uint64_t done = 0; ok && done < session->count && !check_has_seen_enough(check);
         done += CHECK_BATCH) {
        const uint64_t left = session->count - done;

        console_progress((double)done / (double)session->count, "%" PRIu64 " random cases", done);
        check->phase = PHASE_RANDOM;
        check_add_random(check, &scene, done, left < CHECK_BATCH ? left : CHECK_BATCH);
        ok = check_flush(check, error);
    }
    console_clear();
    return ok;
}

static bool run_cases(struct session *session, struct message *error)
{
    const struct request *request = session->request;
    struct check *check = &session->check;
    const struct row_sink sink = {.take = check_take,
                                  .skip = note_skipped,
                                  .wants = has_same_formats,
                                  .context = check,
                                  .unit = &check->reference.unit};

    if (!request->capture && !request->vectors)
        return run_generated(session, &sink, error);
    check->phase = PHASE_GIVEN;

    const struct tally *tally = &check->tallies[PHASE_GIVEN];
    const char *path = request->capture ? request->capture : request->vectors;

    return (request->capture ? run_capture(session, &sink, error)
                             : vectors_read_file(path, &sink, error)) &&
           check_flush(check, error) &&
           (tally->passed + tally->failed ||
            fail(error, "%s holds no case in the formats of %s", path, sink.unit->name));
}

/* The options that choose these cases again, for the caller to free. */
static char *cases_options(const struct session *session)
{
    struct text_stream text;

    if (!session->request->vectors)
        return text_of(" --seed %" PRIu64 " --count %" PRIu64, session->seed, session->count);
    shell_write(text_begin(&text), "--vectors", session->request->vectors);
    return text_end(&text);
}

/* Adds what went wrong to the report. `fault` is what ended the check, or NULL. */
static void inquire(struct session *session, const char *fault)
{
    const struct request *request = session->request;
    struct check *check = &session->check;
    char *options = subject_options_text(&request->subject);
    char *command = text_of("mfmasim check %s%s%s", check->reference.unit.name, options,
                            request->exact_nan ? " --exact-nan" : "");
    char *cases = cases_options(session);
    struct inquiry inquiry = {.check = check,
                              .report = session->report,
                              .command = command,
                              .cases = cases,
                              .has_waves = request->subject.dut,
                              .wave = request->wave,
                              .seed = session->seed,
                              .probe_count = request->subject.serial ? BOARD_COUNT : 0};

    if (fault)
        inquiry_report_fault(&inquiry, fault);
    else
        inquiry_report_results(&inquiry);
    if (!request->as_json) {
        report_write_failures(stdout, session->report);
        fflush(stdout);
    }
    if (inquiry.is_arithmetic && !request->vectors)
        inquiry_identify(&inquiry);
    free(options);
    free(command);
    free(cases);
}

static int check_and_report(struct session *session, struct message *error)
{
    const struct request *request = session->request;
    struct check *check = &session->check;
    const bool ran = run_cases(session, error);
    const bool failed = !ran || check->failures.count;

    if (!ran && !(check->subject ? check->subject->at_fault : session->capture.at_fault))
        return STATUS_ERROR;
    if (check->subject && check_has_seen_enough(check))
        console_say("stopped after %zu failures", check->failures.count);
    if (failed)
        inquire(session, ran ? NULL : error->text);
    else if (request->wave)
        console_say("nothing failed, so %s is not written", request->wave);
    report_add_tallies(session->report, check);
    if (request->junit && output_open(&session->junit, request->junit, error))
        report_write_junit(session->junit.file, session->report);
    if (request->as_json) {
        json_print(json_incref(session->report));
    } else {
        report_write_diagnosis(stdout, session->report);
        report_write_tallies(stdout, session->report);
    }
    if (request->junit && !(session->junit.file && output_commit(&session->junit, error)))
        return STATUS_ERROR;
    return failed ? STATUS_MISMATCH : STATUS_OK;
}

static int check_unit(const struct request *request, const char *name, struct message *error)
{
    const struct subject_options *options = &request->subject;
    struct session session = {.request = request,
                              .check.reference.exact_nan = request->exact_nan,
                              .count = options->dut      ? DUT_COUNT
                                       : options->serial ? BOARD_COUNT
                                                         : COMMAND_COUNT,
                              .seed = 1};
    struct check *check = &session.check;
    struct mfmasim_unit *unit = &check->reference.unit;

    if (!unit_parse(name, unit, error) || !check_choices(request, error) ||
        !option_number("count", request->count, 0, INT64_MAX, &session.count, error) ||
        !option_number("seed", request->seed, 0, INT64_MAX, &session.seed, error) ||
        (request->junit && !output_check(request->junit, error)) ||
        (request->wave && !output_check(request->wave, error)))
        return STATUS_ERROR;
    if (!request->capture && !(check->subject = subject_open(options, &unit->a, &unit->b,
                                                             &unit->out, unit->block, error)))
        return STATUS_ERROR;
    check_open(check);
    session.report = json_pack("{ss s[]}", "unit", unit->name, "failures");

    const int status = check_and_report(&session, error);

    json_decref(session.report);
    if (check->subject)
        check->subject->close(check->subject);
    check_close(check);
    return status;
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    struct poptOption options[] = {
        SUBJECT_OPTIONS(request.subject),
        VALUE_OPTION("capture", &request.capture, "F", "samples of a design's ports, as CSV"),
        VALUE_OPTION("map", &request.map, "ROLE=COLUMN,...", "the capture's columns"),
        VALUE_OPTION("count", &request.count, "N",
                     "random cases (default 1000000; 100000 for a command, 20000 for a board)"),
        VALUE_OPTION("seed", &request.seed, "S", "seed of the cases (default 1)"),
        VALUE_OPTION("vectors", &request.vectors, "F",
                     "run the operands of this vector file, and no other case"),
        FLAG_OPTION("exact-nan", &request.exact_nan, "a NaN must have the unit's very bits"),
        VALUE_OPTION("wave", &request.wave, "F",
                     "record a failure to F.fst or F.vcd (default: in the cache)"),
        VALUE_OPTION("junit", &request.junit, "F", "write the report as JUnit XML too"),
        FLAG_OPTION("json", &request.as_json, "report as JSON"),
        POPT_TABLEEND,
    };

    command_parse(call, options, 1, SIZE_MAX);

    const int status = subject_options_take_files(&request.subject, &call->arguments, 1, error)
                           ? check_unit(&request, call->arguments.item[0], error)
                           : STATUS_ERROR;

    strings_free(&request.subject.files);
    return status;
}

const struct command check_command = {
    "check", "check someone else's design, board or capture against a unit",
    "UNIT --dut FILE... [--top NAME] | --serial DEV | --capture F | --command CMD [OPTION...]",
    "cdna3.f16 --dut dot8.v --top dot8 --ports a=x,b=y,c=acc_in,d=acc_out", run};
