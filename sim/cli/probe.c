#include "validate/probe/probe.h"
#include "base/console.h"
#include "cli/probe_report.h"
#include "cli/subject_options.h"
#include "tables/unit.h"

enum { MOST_ROWS = 1000000 }; /* every row is kept in memory */

struct request {
    char *a, *b, *out, *count, *seed;
    struct subject_options subject;
    int as_json;
};

static bool read_format(const char *name, const char *text, struct mfmasim_unit *formats,
                        struct message *error)
{
    char lower[64];

    if (!text)
        return fail(error, "--%s is missing; give the formats, such as --a f16 --b f16 --out f32",
                    name);
    return key_set(key_find(name, error), copy_lower(lower, sizeof lower, text), formats, error) ||
           fail_at(error, "--%s: ", name);
}

static bool read_request(const struct request *request, struct probe_request *probe,
                         struct message *error)
{
    struct mfmasim_unit formats = {0};

    if (!read_format("a", request->a, &formats, error) ||
        !read_format("b", request->b, &formats, error) ||
        !read_format("out", request->out, &formats, error))
        return false;
    *probe = (struct probe_request){
        formats.a, formats.b, formats.out, .seed = 1, .count = PROBE_COUNT, .doing = "testing"};
    return option_number("count", request->count, 1, MOST_ROWS, &probe->count, error) &&
           option_number("seed", request->seed, 0, UINT64_MAX, &probe->seed, error) &&
           probe_takes(probe, error);
}

static int identify(const struct request *request, struct message *error)
{
    struct probe_request probe;
    struct probe_result result;

    if (!read_request(request, &probe, error))
        return STATUS_ERROR;

    struct subject *subject =
        subject_open(&request->subject, &probe.a, &probe.b, &probe.out, 0, error);

    if (!subject)
        return STATUS_ERROR;

    const bool ok = probe_identify(subject, &probe, &result, error);
    const bool at_fault = subject->at_fault;

    subject->close(subject);
    console_clear();
    if (ok)
        (request->as_json ? probe_report_json : probe_report_text)(&probe, &result);
    else if (at_fault)
        console_say("mfmasim: %s", error->text);
    probe_result_free(&result);
    if (!ok)
        return at_fault ? STATUS_MISMATCH : STATUS_ERROR;
    return result.found ? STATUS_OK : STATUS_MISMATCH;
}

static int run(struct call *call, struct message *error)
{
    struct request request = {0};
    struct poptOption options[] = {
        VALUE_OPTION("a", &request.a, "FORMAT", "the format of a"),
        VALUE_OPTION("b", &request.b, "FORMAT", "the format of b"),
        VALUE_OPTION("out", &request.out, "FORMAT", "the format of c and the result"),
        SUBJECT_OPTIONS(request.subject),
        VALUE_OPTION("count", &request.count, "N",
                     "fresh rows that the unit must get right (default 100000)"),
        VALUE_OPTION("seed", &request.seed, "N", "of the random rows (default 1)"),
        FLAG_OPTION("json", &request.as_json, "report as JSON"),
        POPT_TABLEEND,
    };

    command_parse(call, options, 0, SIZE_MAX);

    const int status = subject_options_take_files(&request.subject, &call->arguments, 0, error)
                           ? identify(&request, error)
                           : STATUS_ERROR;

    strings_free(&request.subject.files);
    return status;
}

const struct command probe_command = {
    "probe", "identify an unknown unit from its inputs and outputs",
    "--a FORMAT --b FORMAT --out FORMAT --command CMD | --dut FILE... | --serial DEV",
    "--a f16 --b f16 --out f32 --command ./my_unit", run};
