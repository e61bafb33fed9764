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

/* The command that brings back every case, for a failure that rows of text cannot. */
static void set_whole_repeat(const struct inquiry *inquiry, json_t *failure)
{
    report_set_text(failure, "repeat", text_of("%s%s", inquiry->command, inquiry->cases));
}

/* A failure that takes the whole of its batch to show. */
static void report_in_scene(struct inquiry *inquiry, const char *message,
                            const struct case_list *scene, size_t culprit)
{
    json_t *failure = report_add_failure(inquiry->report, &inquiry->check->reference, message,
                                         culprit < scene->count ? &scene->queries[culprit] : NULL);

    set_whole_repeat(inquiry, failure);
    add_wave(inquiry, failure, scene, culprit);
}

static const char *trouble_of(const struct query *query)
{
    return query->unknown ? "the result is x" : "wrong result";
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
    return text_of("%s: %s, shrunk to %d term%s and %d set bit%s", origin,
                   trouble_of(smallest->queries), terms, terms == 1 ? "" : "s", bits,
                   bits == 1 ? "" : "s");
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

/* A row of text has no place in a tile, and a command line has no room for a long one. */
static bool fits_a_command(const struct subject *subject, const struct case_list *cases)
{
    for (size_t i = 0; i < cases->count; i++) {
        if (cases->queries[i].in.row || cases->queries[i].in.k > LONGEST_SHOWN)
            return false;
    }
    return subject->rows * subject->cols == 1;
}

static void report_shrunk(struct inquiry *inquiry, const struct shrunk *shrunk, const char *origin)
{
    struct check *check = inquiry->check;
    const struct case_list *smallest = &shrunk->cases;
    const struct query *wrong = &smallest->queries[shrunk->wrong];
    char *message = shrunk_message(smallest, origin);
    json_t *failure = report_add_failure(inquiry->report, &check->reference, message, wrong);

    if (smallest->count > 1) {
        report_set_vectors(failure, "before", &check->reference, smallest->queries, shrunk->wrong);
        report_set_vectors(failure, "after", &check->reference, wrong + 1,
                           smallest->count - shrunk->wrong - 1);
    }
    json_object_set_new(failure, "original", report_found(check, shrunk->original));
    if (fits_a_command(check->subject, smallest))
        report_set_text(failure, "repeat", repeat_command(inquiry, smallest));
    else
        set_whole_repeat(inquiry, failure);
    add_wave(inquiry, failure, smallest, shrunk->wrong);
    inquiry->is_arithmetic =
        smallest->count == 1 && !wrong->unknown && check->subject->rows * check->subject->cols == 1;
    case_list_add(&check->failures, wrong);
    free(message);
}

static void report_as_found(struct inquiry *inquiry, size_t first, size_t most)
{
    const struct check *check = inquiry->check;

    for (size_t i = first; i < check->failures.count && i < first + most; i++) {
        char *place = report_place(check, i);
        char *message = text_of("%s: %s", place, trouble_of(&check->failures.queries[i]));

        report_add_failure(inquiry->report, &check->reference, message,
                           &check->failures.queries[i]);
        free(message);
        free(place);
    }
}

void inquiry_report_fault(struct inquiry *inquiry, const char *message)
{
    struct check *check = inquiry->check;

    check->tallies[check->phase].failed++;
    check->by_values[VALUES_NORMAL].failed++;
    if (check->subject) {
        report_in_scene(inquiry, message, &check->batch, check->batch.count);
    } else {
        report_as_found(inquiry, 0, SHOWN_OF_CAPTURE);
        report_add_failure(inquiry->report, &check->reference, message, NULL);
    }
}

void inquiry_report_results(struct inquiry *inquiry)
{
    const struct check *check = inquiry->check;
    struct shrunk shrunk = {0};
    struct message note;
    int order[KINDS] = {0};

    check_rank_kinds(check, order);

    const struct kind *kind = &check->kinds[order[0]];
    const bool is_shrunk = check->subject && shrink_failures(check, order[0], &shrunk, &note);
    char *origin = report_place(check, shrunk.original);

    if (!check->subject) {
        report_as_found(inquiry, 0, SHOWN_OF_CAPTURE);
    } else if (!is_shrunk) {
        console_warn("not shrunk: %s", note.text);
        report_as_found(inquiry, kind->first, 1);
    } else if (shrunk.cases.count) {
        report_shrunk(inquiry, &shrunk, origin);
    } else {
        fail(&note, "%s: " NEEDS_NEIGHBOURS, origin);
        report_in_scene(inquiry, note.text, &kind->scene, kind->culprit);
    }
    case_list_free(&shrunk.cases);
    free(origin);
}

static bool explains_failures(const struct check *check, const struct mfmasim_unit *unit)
{
    const struct reference other = {*unit, check->reference.exact_nan};

    for (size_t i = 0; i < check->failures.count; i++) {
        if (reference_judge(&other, &check->failures.queries[i]).miss)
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
                                          .values = check->reference.values,
                                          .seed = inquiry->seed,
                                          .count =
                                              min_size(check->subject->usual_count, PROBE_COUNT),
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
