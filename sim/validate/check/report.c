#include "validate/check/report.h"

#include <stdlib.h>

#include "base/memory.h"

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

char *report_vector(const struct reference *reference, const struct query *query)
{
    return row_text(
        &(struct row){&reference->unit, query->in, .d.bits = reference_result(reference, query)});
}

void report_set_vectors(json_t *failure, const char *key, const struct reference *reference,
                        const struct query *queries, size_t count)
{
    json_t *vectors = json_array();

    for (size_t i = 0; i < count; i++)
        json_array_append_new(vectors, json_take_text(report_vector(reference, &queries[i])));
    json_object_set_new(failure, key, vectors);
}

static void set_case(json_t *failure, const struct reference *reference, const struct query *query)
{
    const struct mfmasim_unit *unit = &reference->unit;
    json_t *products = json_array();

    for (size_t k = 0; k < query->in.k; k++) {
        if (query->in.a[k] || query->in.b[k]) {
            json_t *product =
                json_pack("{so so}", "k", json_count(k), "_title", json_sprintf("a*b[%zu]", k));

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
    json_object_update_new(report,
                           json_pack("{so sI sI sb}", "phases", phases, "passed", passed, "failed",
                                     failed, "_has_phases", json_object_size(phases) > 1));
}
