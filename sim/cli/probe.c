#include "validate/probe/probe.h"
#include "base/console.h"
#include "base/number.h"
#include "cli/subject_options.h"
#include "files/row.h"

enum { MOST_ROWS = 1000000 }; /* every row is kept in memory */

struct request {
    char *a, *b, *out, *count, *seed;
    struct subject_options subject;
    int as_json;
};

/* If a unit was found, its name is the last line. */
static const char result_text[] =
    "{?nearest}These are the features of the nearest miss, and may not be the subject's.\n\n{/}"
    "{#features}{name}: {finding} ({setting})\n"
    "{#rivals}{?row}{?_shows_row}    {row}  # {setting} gives {d}"
    "{#_others}, {setting} gives {d}{/}\n{/}"
    "{:}    no row rules out {setting}\n{/}{/}{/}"
    "{#nearest}\nThe nearest miss is {unit}, which this row contradicts:\n"
    "    {counterexample}  # it gives {d}\n"
    "no unit found that fits all {rows} rows\n"
    "{:}\nAll {rows} rows agree with this unit, {fresh_rows} of them drawn after it was fitted:\n"
    "{unit}\n{/}";

/* A line of a vector file, or null. */
static json_t *row_json(const struct mfmasim_unit *unit, const struct query *row)
{
    return json_take_text(row ? row_text(&(struct row){unit, row->in, .d.bits = row->d}) : NULL);
}

/* The text shows a row once, with the first rival that it refutes and then the others. */
static json_t *feature_json(const struct mfmasim_unit *unit, const struct feature *feature)
{
    json_t *rivals = json_array();

    for (size_t i = 0; i < feature->rival_count; i++) {
        const struct rival *rival = &feature->rivals[i];
        const struct phrase d = bits_text(&unit->out, rival->d);
        size_t first = 0;

        while (feature->rivals[first].row != rival->row)
            first++;

        json_t *item = json_pack("{ss so ss? sb s[]}", "setting", rival->setting.text, "row",
                                 row_json(unit, rival->row), "d", rival->row ? d.text : NULL,
                                 "_shows_row", first == i, "_others");

        if (first < i)
            json_array_append(json_object_get(json_array_get(rivals, first), "_others"), item);
        json_array_append_new(rivals, item);
    }
    return json_pack("{ss ss ss so}", "name", feature->name, "finding", feature->finding.text,
                     "setting", feature->setting.text, "rivals", rivals);
}

static json_t *result_json(const struct probe_request *request, const struct probe_result *result)
{
    const struct mfmasim_unit *unit = &result->unit;
    json_t *features = json_array(), *nearest = json_null();

    for (size_t i = 0; i < result->feature_count; i++)
        json_array_append_new(features, feature_json(unit, &result->features[i]));
    if (!result->found)
        nearest = json_pack("{ss so ss}", "unit", unit->name, "counterexample",
                            row_json(unit, &result->counterexample), "d",
                            bits_text(&unit->out, result->unit_d).text);
    return json_pack("{ss? so so so so}", "unit", result->found ? unit->name : NULL, "nearest",
                     nearest, "features", features, "rows", json_count(result->rows), "fresh_rows",
                     json_count(result->found ? request->count : 0));
}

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
           subject_options_values(&request->subject, &probe->values, error) &&
           probe_takes(probe, error);
}

static int identify(struct request *request, struct message *error)
{
    struct probe_request probe;
    struct probe_result result;

    if (!read_request(request, &probe, error))
        return STATUS_ERROR;

    const struct mfmasim_unit formats = {.a = probe.a,
                                         .b = probe.b,
                                         .out = probe.out,
                                         .acc = UNSET,
                                         .promote = UNSET,
                                         .scale_block = UNSET};
    struct subject *subject = subject_open(&request->subject, &formats, error);

    if (!subject)
        return STATUS_ERROR;

    const bool ok = probe_identify(subject, &probe, &result, error);
    const bool at_fault = subject->at_fault;

    subject->close(subject);
    console_clear();
    if (ok)
        report_print(result_json(&probe, &result), request->as_json, result_text);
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

    subject_options_free(&request.subject);
    return status;
}

const struct command probe_command = {
    "probe", "identify an unknown unit from its inputs and outputs",
    "--a FORMAT --b FORMAT --out FORMAT --command CMD | --dut FILE... | --serial DEV",
    "--a f16 --b f16 --out f32 --command ./my_unit", run};
