#include "cli/check_report.h"

#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/output.h"

static const char failures_text[] =
    "{#failures}{message}\n"
    "{#before}  before    {.}\n{/}"
    "{#products}  {_title:-9} {a} * {b} = {a_value} * {b_value}\n{/}"
    "{?more_products}  and {more_products} more products\n{/}"
    "{?expected}  c         {c} = {c_value}\n"
    "  expected  {expected} = {expected_value}\n"
    "  got       {got} = {got_value}\n{/}"
    "{#after}  after     {.}\n{/}"
    "{#original}  as found  {?_text}{_text}  # {/}expected {expected}, got {got}\n{/}"
    "{?repeat}  repeat    {repeat}\n{/}"
    "{?wave}  waveform  {_viewer}\n{/}\n{/}";

#define DIAGNOSIS                                                                                  \
    "{?kinds.1}failures by kind:\n"                                                                \
    "{#kinds}{count:9}  {kind}\n"                                                                  \
    "{#first}           first in {place}: expected {expected}, got {got}\n{/}{/}\n{/}"             \
    "{?passes_with_values}your design fails only on {?_fails_on_subnormals}subnormal or "          \
    "{/}special "                                                                                  \
    "values; if it does not claim them, add --values {passes_with_values}\n\n{/}"                  \
    "{?_probed}{?behaves_as}your design behaves as {behaves_as}"                                   \
    "{:}no unit that mfmasim can describe fits your design{/}\n\n{/}"                              \
    "{?blocks}{unchecked} of {blocks} blocks went unchecked"                                       \
    "{?unchecked}, as the capture lacks their results or the starts of their rows{/}\n{/}"
#define TALLY "{passed} passed, {failed} failed"

static const char ending_text[] =
    DIAGNOSIS "{?_has_phases}{*phases}{@} cases: " TALLY "\n{/}{/}" TALLY "\n";

#define JUNIT_START                                                                                \
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"mfmasim "       \
    "check\""
#define JUNIT_END "  </testsuite>\n</testsuites>\n"

/* One test case for each phase. */
static const char junit_text[] =
    JUNIT_START " tests=\"{tests}\" failures=\"{failures}\" errors=\"0\">\n"
                "{*phases}    <testcase classname=\"{unit:xml}\" name=\"{@}\">\n"
                "{?failed}      <failure message=\"" TALLY "\">{details:xml}</failure>\n{/}"
                "      <system-out>" TALLY "</system-out>\n    </testcase>\n{/}" JUNIT_END;

static const char junit_error_text[] = JUNIT_START
    " tests=\"1\" failures=\"0\" errors=\"1\">\n"
    "    <testcase classname=\"mfmasim\" name=\"check\">\n"
    "      <error message=\"nothing was checked\">{.:xml}</error>\n    </testcase>\n" JUNIT_END;

void check_print_failures(json_t *report)
{
    template_write(stdout, failures_text, report);
    fflush(stdout);
}

void check_print_ending(json_t *report, bool as_json)
{
    report_print(json_incref(report), as_json, ending_text);
}

/* Takes `value`. */
static bool write_xml(const char *path, const char *template, json_t *value, struct message *error)
{
    struct output output;
    const bool opened = output_open(&output, path, error);

    if (opened)
        template_write(output.file, template, value);
    json_decref(value);
    return opened && output_commit(&output, error);
}

bool junit_write(const char *path, json_t *report, struct message *error)
{
    json_t *phases = json_object_get(report, "phases"), *tally;
    struct text_stream plain;
    const char *name;
    int failures = 0;

    json_object_foreach (phases, name, tally)
        failures += json_integer_value(json_object_get(tally, "failed")) > 0;
    template_write(text_begin(&plain), failures_text, report);
    template_write(plain.file, DIAGNOSIS, report);
    return write_xml(path, junit_text,
                     json_pack("{sO sO so si so}", "unit", json_object_get(report, "unit"),
                               "phases", phases, "tests", json_count(json_object_size(phases)),
                               "failures", failures, "details", json_take_text(text_end(&plain))),
                     error);
}

void junit_write_error(const char *path, const struct message *cause)
{
    char start[sizeof JUNIT_START] = "";
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    FILE *file = exists && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;

    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    if (!exists || strcmp(start, JUNIT_START) == 0)
        write_xml(path, junit_error_text, json_text(cause->text), &(struct message){0});
}
