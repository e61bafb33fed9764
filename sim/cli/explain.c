#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "base/number.h"
#include "cli/dot_operands.h"
#include "cli/explain_json.h"
#include "cli/rtl_options.h"
#include "cosim/recorder.h"

struct request {
    struct typed_operands typed;
    char *unit, *versus, *wave;
    int as_json;

    uint64_t line; /* of FILE:LINE */
    bool done;     /* its row has been explained */
    bool rtl_agrees;
};

/* On standard error, so that a row's explanation is the same as that of its typed operands. */
static void compare_expected(const struct row *row, uint64_t result)
{
    const struct format *out = &row->unit->out;
    const char *word = expectation_word(row->d.kind);

    if (row->d.kind != EXPECT_UNKNOWN && !expected_matches(out, row->d, result))
        console_warn("%s:%" PRIu64 " expects %s, but the unit gives %s", row->file, row->line,
                     word ? word : bits_text(out, row->d.bits).text, bits_text(out, result).text);
}

static bool record(struct request *request, const struct row *row, struct message *error)
{
    struct builder builder = {.announce = announce_build};
    struct mismatch mismatch = {0};
    struct recorder recorder;
    bool ok = builder_open(&builder, NULL, error) &&
              recorder_open(&recorder, &builder, row->unit, request->wave, false, 0, error);

    if (ok)
        recorder_add_blocks(&recorder, &row->in, &mismatch);
    if (mismatch.found)
        console_say("the RTL differs at stage %s, %s: C has %s, and the RTL %s", mismatch.stage,
                    mismatch.signal, mismatch.model, mismatch.rtl);
    request->rtl_agrees = !mismatch.found;
    ok = ok && recorder_close(&recorder, error);
    if (ok)
        announce_wave(row->unit->name, request->wave);
    builder_close(&builder);
    return ok;
}

static bool explain_row(struct request *request, const struct row *row, struct message *error)
{
    struct mfmasim_unit other;

    if (request->versus && !unit_parse(request->versus, &other, error))
        return fail_at(error, "--vs: ");

    struct explanation *first = explanation_create(row->unit, row->unit, &row->in, error);
    struct explanation *second = NULL;
    bool ok = first && (!request->wave || record(request, row, error));

    if (ok && request->versus) {
        second = explanation_create(&other, row->unit, &row->in, error);
        ok = second != NULL;
    }
    if (ok && request->as_json)
        report_print(explanation_json(first, second), true, NULL);
    else if (ok)
        explanation_write(stdout, first, second);
    if (ok)
        compare_expected(row, first->c[first->blocks]);
    explanation_destroy(first);
    explanation_destroy(second);
    return ok;
}

static bool explain_typed(struct request *request, const char *unit_name, struct message *error)
{
    struct dot_operands in = {0};
    struct mfmasim_unit unit;
    bool ok = (!request->unit || fail(error, "--unit goes with FILE:LINE only")) &&
              unit_parse(unit_name, &unit, error) &&
              dot_operands_read(&unit, &request->typed, &in, error);

    ok = ok && explain_row(request, &(struct row){&unit, in.dot, .d.kind = EXPECT_UNKNOWN}, error);
    dot_operands_free(&in);
    return ok;
}

static bool no_row(const char *file, uint64_t line, struct message *error)
{
    return fail(error, "%s:%" PRIu64 ": there is no row on this line", file, line);
}

/* Stops the reader at the line, so that nothing after it matters. */
static bool take_row(void *context, const struct row *row, struct message *error)
{
    struct request *request = context;

    if (row->line < request->line)
        return true;
    if (row->line > request->line)
        return no_row(row->file, request->line, error);
    request->done = explain_row(request, row, error);
    return false;
}

static bool explain_line(struct request *request, const char *place, const char *colon,
                         struct message *error)
{
    const struct typed_operands *typed = &request->typed;
    struct row_sink sink = {.take = take_row, .context = request};
    struct mfmasim_unit unit;
    struct lines lines;
    const char *end = colon + 1;

    if (typed->a || typed->b || typed->c || typed->scale_a || typed->scale_b || typed->as_bits)
        return fail(
            error,
            "FILE:LINE brings its own operands; leave out --a, --b, --c, --bits and any scales");
    integer_take(&end, 10, &request->line);
    if (end == colon + 1 || *end)
        return fail(error, "'%.200s' must end in a line number, as in cases.vec:12", place);
    if (request->unit && !unit_parse(request->unit, &unit, error))
        return fail_at(error, "--unit: ");
    sink.unit = request->unit ? &unit : NULL;

    char *path = text_of("%.*s", (int)(colon - place), place);

    if (lines_open(&lines, path, error)) {
        if (vectors_read(&lines, &sink, error))
            no_row(lines.name, request->line, error);
        lines_close(&lines);
    }
    free(path);
    return request->done;
}

static bool explain(struct request *request, const char *subject, struct message *error)
{
    const char *colon = strrchr(subject, ':');

    if (!check_rtl_options(true, NULL, request->wave, error))
        return false;
    if (colon)
        return explain_line(request, subject, colon, error);
    if (strcasestr(subject, ".vec"))
        return fail(error, "say which row, as in %.200s:12", subject);
    return explain_typed(request, subject, error);
}

static int run(struct call *call, struct message *error)
{
    struct request request = {.rtl_agrees = true};
    struct poptOption options[] = {
        TYPED_OPERAND_OPTIONS(request.typed),
        VALUE_OPTION("unit", &request.unit, "UNIT", "replaces the unit of FILE:LINE"),
        VALUE_OPTION("vs", &request.versus, "UNIT",
                     "also explain this unit, and say where they part"),
        VALUE_OPTION("wave", &request.wave, "FILE",
                     "run the RTL too, and record it (.fst or .vcd)"),
        FLAG_OPTION("json", &request.as_json, "report as JSON"),
        POPT_TABLEEND,
    };

    if (!explain(&request, command_parse(call, options, 1, 1)[0], error))
        return STATUS_ERROR;
    return request.rtl_agrees ? STATUS_OK : STATUS_MISMATCH;
}

const struct command explain_command = {
    "explain", "show one dot product step by step, and where its error comes from",
    "UNIT --a X,... --b X,... [--c X] | FILE:LINE",
    "cdna3.f16 --a 2048,2048 --b 2048,-2048 --c -0x1p-10 --vs cdna2.f16", run};
