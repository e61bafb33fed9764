#include "validate/check/run.h"

#include <inttypes.h>

#include "base/console.h"
#include "files/vectors.h"
#include "validate/check/directed.h"

static void note_skipped(void *context, const char *path, const char *reason)
{
    (void)context;
    console_say("%s: %s", path, reason);
}

static bool run_capture(const struct capture_options *options, const struct row_sink *sink,
                        bool *at_fault, struct message *error)
{
    struct capture_findings findings = {0};
    const bool ok = capture_read(options, sink->unit, sink, &findings, error);

    *at_fault = findings.at_fault;
    if (!ok && !findings.at_fault)
        return false;
    if (options->latency < 0)
        console_say("the capture has a latency of %d", findings.latency);
    return check_flush(sink->context, error) && ok;
}

static bool has_same_formats(void *check, const struct mfmasim_unit *other)
{
    return unit_same_formats(other, &((const struct check *)check)->reference.unit);
}

static bool run_generated(const struct check_cases *cases, const struct row_sink *sink,
                          struct message *error)
{
    struct check *check = sink->context;
    struct scene scene;

    cases_init(&scene, sink->unit, cases->seed);
    check->phase = PHASE_DIRECTED;

    bool ok = directed_rows(&scene, sink, error) && check_flush(check, error);

    for (uint64_t done = 0; ok && done < cases->count && !check_has_seen_enough(check);
         done += CHECK_BATCH) {
        const uint64_t left = cases->count - done;

        console_progress((double)done / (double)cases->count, "%" PRIu64 " random cases", done);
        check->phase = PHASE_RANDOM;
        check_add_random(check, &scene, done, left < CHECK_BATCH ? left : CHECK_BATCH);
        ok = check_flush(check, error);
    }
    console_clear();
    return ok;
}

bool check_run(struct check *check, const struct check_cases *cases, bool *at_fault,
               struct message *error)
{
    const struct row_sink sink = {check_take, note_skipped, has_same_formats, check,
                                  &check->reference.unit};
    const struct tally *given = &check->tallies[PHASE_GIVEN];
    const char *path = cases->capture.path ? cases->capture.path : cases->vectors;
    bool ok;

    check->phase = PHASE_GIVEN;
    if (cases->capture.path)
        ok = run_capture(&cases->capture, &sink, at_fault, error);
    else if (cases->vectors)
        ok = vectors_read_file(path, &sink, error) && check_flush(check, error);
    else
        ok = run_generated(cases, &sink, error);
    if (check->subject)
        *at_fault = check->subject->at_fault;
    return ok && (!path || given->passed + given->failed ||
                  fail(error, "%s holds no case in the formats of %s", path, sink.unit->name));
}
