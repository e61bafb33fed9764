#include "validate/check/report.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"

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
    return row_text(&(struct row){&reference->unit, query->in,
                                  .d.bits = reference_judge(reference, query).expected});
}

void report_set_vectors(json_t *failure, const char *key, const struct reference *reference,
                        const struct query *queries, size_t count)
{
    json_t *vectors = json_array();

    for (size_t i = 0; i < count; i++)
        json_array_append_new(vectors, json_take_text(report_vector(reference, &queries[i])));
    json_object_set_new(failure, key, vectors);
}

char *report_place(const struct check *check, size_t failure)
{
    const struct origin *origin = &check->failures.origins[failure];
    const struct dot *in = &check->failures.queries[failure].in;
    const struct subject *tile = check->subject;
    const struct phrase element = tile && tile->rows * tile->cols > 1
                                      ? phrase_of(", row %" PRIu32 ", column %" PRIu32,
                                                  in->row % (uint32_t)tile->rows, in->col)
                                      : (struct phrase){""};

    return origin->place ? text_of("%s%s", origin->place, element.text)
                         : text_of("random case %" PRIu64 "%s", origin->number, element.text);
}

/* A long row is left to the command that repeats it. */
static void set_outcome(json_t *object, const struct reference *reference,
                        const struct query *query)
{
    const struct format *out = &reference->unit.out;
    struct phrase got = bits_text(out, query->d);

    json_set_pattern(object, "expected", out, reference_judge(reference, query).expected);
    json_set_pattern(object, "got", out, query->d);
    for (int digit = format_hex_digits(out), i = 0; digit-- > 0; i++) {
        if (query->unknown >> 4 * digit & 15)
            got.text[i] = 'x';
    }
    if (query->unknown)
        json_object_update_new(object, json_pack("{ss ss}", "got", got.text, "got_value", "x"));
    if (query->in.k <= LONGEST_SHOWN)
        report_set_text(object, "vector", report_vector(reference, query));
}

json_t *report_found(const struct check *check, size_t failure)
{
    json_t *object = json_object();

    report_set_text(object, "place", report_place(check, failure));
    set_outcome(object, &check->reference, &check->failures.queries[failure]);
    json_object_set(object, "_text", json_object_get(object, "vector")); /* not the shrunk case's */
    return object;
}

static void set_case(json_t *failure, const struct reference *reference, const struct query *query)
{
    const struct mfmasim_unit *unit = &reference->unit;
    json_t *products = json_array();
    size_t unshown = 0;

    for (size_t k = 0; k < query->in.k; k++) {
        if (!query->in.a[k] && !query->in.b[k])
            continue;
        if (json_array_size(products) == (query->in.k > LONGEST_SHOWN ? 2 : LONGEST_SHOWN)) {
            unshown++;
            continue;
        }

        json_t *product =
            json_pack("{so so}", "k", json_count(k), "_title", json_sprintf("a*b[%zu]", k));

        json_set_pattern(product, "a", &unit->a, query->in.a[k]);
        json_set_pattern(product, "b", &unit->b, query->in.b[k]);
        json_array_append_new(products, product);
    }
    json_object_update_new(
        failure, json_pack("{so so}", "products", products, "more_products", json_count(unshown)));
    json_set_pattern(failure, "c", &unit->out, query->in.c);
    set_outcome(failure, reference, query);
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

static json_t *kinds_json(const struct check *check)
{
    int order[KINDS];
    const size_t count = check_rank_kinds(check, order);
    json_t *kinds = json_array();

    for (size_t i = 0; i < count; i++) {
        const struct kind *kind = &check->kinds[order[i]];

        json_array_append_new(kinds, json_pack("{ss so so}", "kind",
                                               kind_text(&check->reference, order[i]).text, "count",
                                               json_count(kind->count), "first",
                                               report_found(check, kind->first)));
    }
    return kinds;
}

/* The widest class of values on which nothing failed, if something else did; or NULL. */
static const char *passing_values(const struct check *check)
{
    const struct tally *of = check->by_values;

    if (of[VALUES_NORMAL].failed || !of[VALUES_NORMAL].passed)
        return NULL;
    return of[VALUES_FINITE].failed ? values_names[VALUES_NORMAL]
           : of[VALUES_ALL].failed  ? values_names[VALUES_FINITE]
                                    : NULL;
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
    json_object_update_new(report, json_pack("{so ss? sb}", "kinds", kinds_json(check),
                                             "passes_with_values", passing_values(check),
                                             "_fails_on_subnormals",
                                             check->by_values[VALUES_FINITE].failed > 0));
}
