#include "validate/check/inquiry.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/cache.h"
#include "base/console.h"
#include "base/memory.h"
#include "engines/dut/dut.h"
#include "engines/verilator/wave_files.h"
#include "validate/check/shrink.h"
#include "validate/probe/probe.h"

enum { SHOWN_OF_CAPTURE = 5 };

#define NEEDS_NEIGHBOURS                                                                           \
    "wrong among other blocks and right alone (a latency, a stall or a stage is off)"

/* Checks that run side by side get a file each. */
static char *cached_wave_path(const struct inquiry *inquiry, struct message *error)
{
    char *cache = cache_open(error), *here = realpath(".", NULL);
    struct digest digest = {0};

    digest_add_text(&digest, here ? here : "");
    digest_add_text(&digest, inquiry->command);

    char *path =
        cache ? text_of("%s/check-%08" PRIx32 ".fst", cache, (uint32_t)(digest.state >> 96)) : NULL;

    free(cache);
    free(here);
    return path;
}

static void add_wave(const struct inquiry *inquiry, json_t *failure, const struct case_list *cases,
                     size_t index)
{
    if (!inquiry->has_waves)
        return;

    struct message error;
    char *path = inquiry->wave ? text_of("%s", inquiry->wave) : cached_wave_path(inquiry, &error);

    if (path &&
        dut_record(inquiry->check->subject, cases->queries, cases->count, index, path, &error)) {
        report_set_text(failure, "wave", text_of("%s", path));
        json_object_set_new(
            failure, "_viewer",
            json_take_text(viewer_command(json_string_value(json_object_get(failure, "wave")))));
    } else {
        console_warn("no waveform: %s", error.text);
    }
    free(path);
}

/* A failure that takes the whole of its batch to show. */
static void report_in_scene(struct inquiry *inquiry, const char *message, const struct query *query)
{
    const struct check *check = inquiry->check;
    json_t *failure = report_add_failure(inquiry->report, &check->reference, message, query);

    report_set_text(failure, "repeat", text_of("%s%s", inquiry->command, inquiry->cases));
    add_wave(inquiry, failure, &check->scene, check->culprit);
}

static char *shrunk_message(const struct case_list *smallest, const char *origin)
{
    int terms = 0, bits = 0;

    for (size_t i = 0; i < smallest->count; i++) {
        terms += case_size_of(&smallest->queries[i]).terms;
        bits += case_size_of(&smallest->queries[i]).bits;
    }
    if (smallest->count > 1)
        return text_of("%s: " NEEDS_NEIGHBOURS "; shrunk to %zu blocks with %d set bit%s", origin,
                       smallest->count, bits, bits == 1 ? "" : "s");
    return text_of("%s: wrong result, shrunk to %d term%s and %d set bit%s", origin, terms,
                   terms == 1 ? "" : "s", bits, bits == 1 ? "" : "s");
}

static char *repeat_command(const struct inquiry *inquiry, const struct case_list *cases)
{
    struct text_stream text;
    FILE *file = text_begin(&text);

    fputs(cases->count > 1 ? "printf '%s\\n'" : "echo", file);
    for (size_t i = 0; i < cases->count; i++) {
        char *vector = report_vector(&inquiry->check->reference, &cases->queries[i]);

        fprintf(file, " '%s'", vector);
        free(vector);
    }
    fprintf(file, " | %s --vectors -", inquiry->command);
    return text_end(&text);
}

static void report_shrunk(struct inquiry *inquiry, const struct case_list *smallest,
                          const char *origin)
{
    struct check *check = inquiry->check;
    const size_t index = first_wrong(&check->reference, smallest->queries, smallest->count);
    const struct query *wrong = &smallest->queries[index];
    char *message = shrunk_message(smallest, origin);
    json_t *failure = report_add_failure(inquiry->report, &check->reference, message, wrong);

    if (smallest->count > 1) {
        report_set_vectors(failure, "before", &check->reference, smallest->queries, index);
        report_set_vectors(failure, "after", &check->reference, wrong + 1,
                           smallest->count - index - 1);
    }
    report_set_text(failure, "repeat", repeat_command(inquiry, smallest));
    add_wave(inquiry, failure, smallest, index);
    case_list_add(&check->failures, wrong, wrong->in.k, NULL);
    inquiry->is_arithmetic = smallest->count == 1;
    free(message);
}

static void report_as_found(struct inquiry *inquiry, size_t most)
{
    const struct check *check = inquiry->check;

    for (size_t i = 0; i < check->failures.count && i < most; i++) {
        char *message = text_of("%s: wrong result", check->failures.places[i]);

        report_add_failure(inquiry->report, &check->reference, message,
                           &check->failures.queries[i]);
        free(message);
    }
}

void inquiry_report_fault(struct inquiry *inquiry, const char *message)
{
    struct check *check = inquiry->check;

    check->tallies[check->phase].failed++;
    if (check->subject) {
        report_in_scene(inquiry, message, NULL);
    } else {
        report_as_found(inquiry, SHOWN_OF_CAPTURE);
        report_add_failure(inquiry->report, &check->reference, message, NULL);
    }
}

void inquiry_report_results(struct inquiry *inquiry)
{
    const struct check *check = inquiry->check;
    struct case_list smallest;
    struct message note;
    const char *origin;

    case_list_open(&smallest, LONGEST_SEQUENCE, check->failures.longest);
    if (!check->subject) {
        report_as_found(inquiry, SHOWN_OF_CAPTURE);
    } else if (!shrink_failures(check, &smallest, &origin, &note)) {
        console_warn("not shrunk: %s", note.text);
        report_as_found(inquiry, 1);
    } else if (smallest.count) {
        report_shrunk(inquiry, &smallest, origin);
    } else {
        fail(&note, "%s: " NEEDS_NEIGHBOURS, origin);
        report_in_scene(inquiry, note.text, check->failures.queries);
    }
    case_list_free(&smallest);
}

static bool explains_failures(const struct check *check, const struct mfmasim_unit *unit)
{
    const struct reference other = {*unit, check->reference.exact_nan};

    for (size_t i = 0; i < check->failures.count; i++) {
        if (!reference_accepts(&other, &check->failures.queries[i]))
            return false;
    }
    return true;
}

void inquiry_identify(struct inquiry *inquiry)
{
    const struct check *check = inquiry->check;
    const struct mfmasim_unit *unit = &check->reference.unit;
    const struct probe_request request = {.a = unit->a,
                                          .b = unit->b,
                                          .out = unit->out,
                                          .hint = unit,
                                          .seen = check->failures.queries,
                                          .seen_count = check->failures.count,
                                          .any_nan = !check->reference.exact_nan,
                                          .seed = inquiry->seed,
                                          .count = inquiry->probe_count,
                                          .doing = "trying"};
    struct probe_result result = {0};
    struct message error;

    if (!probe_identify(check->subject, &request, &result, &error))
        console_warn("not identified: %s", error.text);
    else
        json_object_update_new(inquiry->report,
                               json_pack("{ss? sb}", "behaves_as",
                                         result.found && explains_failures(check, &result.unit)
                                             ? result.unit.name
                                             : NULL,
                                         "_probed", true));
    probe_result_free(&result);
    console_clear();
}
