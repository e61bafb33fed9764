#include "cli/check_report.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/xml.h"
#include "engines/verilator/wave_files.h"

void report_set_text(json_t *object, const char *key, char *text)
{
    json_t *value = json_string(text);

    for (char *letter = text; !value && *letter; letter++) {
        if (*letter & 0x80)
            *letter = '?';
    }
    json_object_set_new(object, key, value ? value : json_string(text));
    free(text);
}

static json_int_t count_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

char *report_vector(const struct reference *reference, const struct query *query)
{
    const struct row row = {.unit = &reference->unit,
                            .in.a = query->in.a,
                            .in.b = query->in.b,
                            .in.k = query->in.k,
                            .in.c = query->in.c,
                            .d.bits = reference_result(reference, query)};

    return row_text(&row);
}

void report_set_vectors(json_t *failure, const char *key, const struct reference *reference,
                        const struct query *queries, size_t count)
{
    json_t *vectors = json_array();

    for (size_t i = 0; i < count; i++) {
        char *vector = report_vector(reference, &queries[i]);

        json_array_append_new(vectors, json_string(vector));
        free(vector);
    }
    json_object_set_new(failure, key, vectors);
}

static void set_case(json_t *failure, const struct reference *reference, const struct query *query)
{
    const struct mfmasim_unit *unit = &reference->unit;
    json_t *products = json_array();

    for (size_t k = 0; k < query->in.k; k++) {
        if (query->in.a[k] || query->in.b[k]) {
            json_t *product = json_pack("{sI}", "k", (json_int_t)k);

            json_set_pattern(product, "a", &unit->a, query->in.a[k]);
            json_set_pattern(product, "b", &unit->b, query->in.b[k]);
            json_array_append_new(products, product);
        }
    }
    json_object_set_new(failure, "products", products);
    json_set_pattern(failure, "c", &unit->out, query->in.c);
    json_set_pattern(failure, "expected", &unit->out, reference_result(reference, query));
    json_set_pattern(failure, "got", &unit->out, query->d);
    report_set_text(failure, "vector", report_vector(reference, query));
}

json_t *report_add_failure(json_t *report, const struct reference *reference, const char *message,
                           const struct query *query)
{
    json_t *failure = json_object();

    report_set_text(failure, "message", text_of("%s", message));
    if (query)
        set_case(failure, reference, query);
    json_array_append_new(json_object_get(report, "failures"), failure);
    return failure;
}

void report_add_tallies(json_t *report, const struct check *check)
{
    static const char *const names[PHASES] = {"directed", "random", "given"};
    json_t *phases = json_object();
    json_int_t passed = 0, failed = 0;

    for (int phase = 0; phase < PHASES; phase++) {
        const struct tally tally = check->tallies[phase];

        if (tally.passed + tally.failed)
            json_object_set_new(phases, names[phase],
                                json_pack("{sI sI}", "passed", (json_int_t)tally.passed, "failed",
                                          (json_int_t)tally.failed));
        passed += (json_int_t)tally.passed;
        failed += (json_int_t)tally.failed;
    }
    json_object_update_new(
        report, json_pack("{so sI sI}", "phases", phases, "passed", passed, "failed", failed));
}

static void write_case(FILE *file, const json_t *failure)
{
    static const char *const numbers[][2] = {
        {"c", "c_value"}, {"expected", "expected_value"}, {"got", "got_value"}};
    const json_t *product;
    size_t i;

    json_array_foreach(json_object_get(failure, "products"), i, product)
    {
        char *title = text_of("a*b[%" JSON_INTEGER_FORMAT "]", count_at(product, "k"));

        fprintf(file, "  %-9s %s * %s = %s * %s\n", title, json_text_at(product, "a"),
                json_text_at(product, "b"), json_text_at(product, "a_value"),
                json_text_at(product, "b_value"));
        free(title);
    }
    for (i = 0; i < sizeof numbers / sizeof *numbers; i++)
        fprintf(file, "  %-9s %s = %s\n", numbers[i][0], json_text_at(failure, numbers[i][0]),
                json_text_at(failure, numbers[i][1]));
}

static void write_vectors(FILE *file, const json_t *failure, const char *key)
{
    const json_t *vectors = json_object_get(failure, key);

    for (size_t i = 0; i < json_array_size(vectors); i++)
        fprintf(file, "  %-9s %s\n", key, json_string_value(json_array_get(vectors, i)));
}

void report_write_failures(FILE *file, const json_t *report)
{
    const json_t *failure;
    size_t i;

    json_array_foreach(json_object_get(report, "failures"), i, failure)
    {
        fprintf(file, "%s\n", json_text_at(failure, "message"));
        write_vectors(file, failure, "before");
        if (json_text_at(failure, "vector"))
            write_case(file, failure);
        write_vectors(file, failure, "after");
        if (json_text_at(failure, "repeat"))
            fprintf(file, "  %-9s %s\n", "repeat", json_text_at(failure, "repeat"));
        if (json_text_at(failure, "wave")) {
            char *command = viewer_command(json_text_at(failure, "wave"));

            fprintf(file, "  %-9s %s\n", "waveform", command);
            free(command);
        }
        putc('\n', file);
    }
}

void report_write_diagnosis(FILE *file, const json_t *report)
{
    if (json_text_at(report, "behaves_as"))
        fprintf(file, "your design behaves as %s\n\n", json_text_at(report, "behaves_as"));
    else if (json_object_get(report, "behaves_as"))
        fputs("no unit that mfmasim can describe fits your design\n\n", file);
}

static void write_tally(FILE *file, const json_t *tally)
{
    fprintf(file, "%" JSON_INTEGER_FORMAT " passed, %" JSON_INTEGER_FORMAT " failed",
            count_at(tally, "passed"), count_at(tally, "failed"));
}

void report_write_tallies(FILE *file, const json_t *report)
{
    json_t *phases = json_object_get(report, "phases");
    const json_t *tally;
    const char *name;

    json_object_foreach(phases, name, tally)
    {
        if (json_object_size(phases) > 1) {
            fprintf(file, "%s cases: ", name);
            write_tally(file, tally);
            putc('\n', file);
        }
    }
    write_tally(file, report);
    putc('\n', file);
}

static void write_junit_case(FILE *file, const json_t *report, const char *name,
                             const json_t *tally)
{
    fputs("    <testcase classname=\"", file);
    xml_write_text(file, json_text_at(report, "unit"));
    fprintf(file, "\" name=\"%s\">\n", name);
    if (count_at(tally, "failed")) {
        struct text_stream text;

        report_write_failures(text_begin(&text), report);
        report_write_diagnosis(text.file, report);

        char *details = text_end(&text);

        fputs("      <failure message=\"", file);
        write_tally(file, tally);
        fputs("\">", file);
        xml_write_text(file, details);
        fputs("</failure>\n", file);
        free(details);
    }
    fputs("      <system-out>", file);
    write_tally(file, tally);
    fputs("</system-out>\n    </testcase>\n", file);
}

void report_write_junit(FILE *file, const json_t *report)
{
    json_t *phases = json_object_get(report, "phases");
    const json_t *tally;
    const char *name;
    int failures = 0;

    json_object_foreach(phases, name, tally) failures += count_at(tally, "failed") > 0;
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"mfmasim check\" tests=\"%zu\" failures=\"%d\" errors=\"0\">\n",
            json_object_size(phases), failures);
    json_object_foreach(phases, name, tally) write_junit_case(file, report, name, tally);
    fputs("  </testsuite>\n</testsuites>\n", file);
}
