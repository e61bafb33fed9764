#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "base/output.h"
#include "cli/check_report.h"
#include "cli/subject_options.h"
#include "engines/dut/dut.h"
#include "engines/verilator/wave_files.h"
#include "validate/check/inquiry.h"
#include "validate/check/run.h"

struct request {
    struct subject_options subject;
    char *map[2]; /* a list of one */
    char *capture, *vectors, *count, *seed, *wave, *junit;
    int exact_nan, as_json;
};

struct session {
    const struct request *request;
    struct check check;
    struct check_cases cases;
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
    if (request->map[0] && !request->capture)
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

/* The options that choose these cases again, for the caller to free. */
static char *cases_options(const struct session *session)
{
    struct text_stream text;

    if (!session->request->vectors)
        return text_of(" --seed %" PRIu64 " --count %" PRIu64, session->cases.seed,
                       session->cases.count);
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
                              .seed = session->cases.seed};

    if (fault)
        inquiry_report_fault(&inquiry, fault);
    else
        inquiry_report_results(&inquiry);
    if (!request->as_json)
        check_print_failures(session->report);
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
    struct findings findings = {0};
    const bool ran = check_run(check, &session->cases, &findings, error);
    const bool failed = !ran || check->failures.count;

    if (!ran && !findings.at_fault)
        return STATUS_ERROR;
    if (check->subject && check_has_seen_enough(check))
        console_say("stopped after %" PRIu64 " failures on normal values",
                    check->by_values[VALUES_NORMAL].failed);
    if (failed)
        inquire(session, ran ? NULL : error->text);
    else if (request->wave)
        console_say("nothing failed, so %s is not written", request->wave);
    report_add_tallies(session->report, check);
    if (request->capture)
        json_object_update_new(session->report,
                               json_pack("{so so}", "blocks", json_count(findings.blocks),
                                         "unchecked", json_count(findings.unchecked)));

    const bool written = !request->junit || junit_write(request->junit, session->report, error);

    check_print_ending(session->report, request->as_json);
    return !written ? STATUS_ERROR : failed ? STATUS_MISMATCH : STATUS_OK;
}

static int check_unit(struct request *request, const char *name, struct message *error)
{
    struct subject_options *options = &request->subject;
    struct session session = {.request = request,
                              .check.reference.exact_nan = request->exact_nan,
                              .cases = {{request->capture, request->map[0] ? request->map : NULL},
                                        request->vectors,
                                        .seed = 1}};
    uint64_t latency = 0;
    struct check *check = &session.check;
    struct mfmasim_unit *unit = &check->reference.unit;

    if (!unit_parse(name, unit, error) || !check_choices(request, error) ||
        !subject_options_values(options, &check->reference.values, error) ||
        !option_number("count", request->count, 0, INT64_MAX, &session.cases.count, error) ||
        !option_number("seed", request->seed, 0, INT64_MAX, &session.cases.seed, error) ||
        !option_number("latency", options->latency, 0, LONGEST_LATENCY, &latency, error) ||
        (request->junit && !output_check(request->junit, error)) ||
        (request->wave && !output_check(request->wave, error)) ||
        (!request->capture && !(check->subject = subject_open(options, unit, error))))
        return STATUS_ERROR;
    check_settle_order(check);
    session.cases.capture.latency = options->latency ? (int)latency : DETECT_LATENCY;
    if (check->subject && !request->count)
        session.cases.count = check->subject->usual_count;
    session.report = json_pack("{ss s[]}", "unit", unit->name, "failures");

    const int status = check_and_report(&session, error);

    json_decref(session.report);
    if (check->subject)
        check->subject->close(check->subject);
    check_close(check);
    return status;
}

static void withdraw_verdict(void *junit, const struct message *cause)
{
    const char *path = *(char **)junit;

    if (path && strcmp(path, "-") != 0)
        junit_write_error(path, cause);
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    struct poptOption options[] = {
        SUBJECT_OPTIONS(request.subject),
        VALUE_OPTION("capture", &request.capture, "F",
                     "samples of a design's ports: CSV, VCD or FST"),
        VALUE_OPTION("map", &request.map[0], "ROLE=NAME,...",
                     "the capture's signals, written as for --ports"),
        VALUE_OPTION(
            "count", &request.count, "N",
            "random cases (default 1000000; 100000 for VHDL or a command, 20000 for a board)"),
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

    call->on_error = withdraw_verdict;
    call->context = &request.junit;
    command_parse(call, options, 1, SIZE_MAX);

    const int status = subject_options_take_files(&request.subject, &call->arguments, 1, error)
                           ? check_unit(&request, call->arguments.item[0], error)
                           : STATUS_ERROR;

    if (status == STATUS_ERROR)
        withdraw_verdict(&request.junit, error);
    subject_options_free(&request.subject);
    return status;
}

const struct command check_command = {
    "check", "check someone else's design, board or capture against a unit",
    "UNIT --dut FILE... [--top NAME] | --serial DEV | --capture F | --command CMD [OPTION...]",
    "cdna3.f16 --dut dot8.v --top dot8 --ports a=x,b=y,c=acc_in,d=acc_out", run};
