#include "validate/check/run.h"

#include <inttypes.h>

#include "base/console.h"
#include "files/vectors.h"
#include "validate/check/directed.h"

enum { SUM_BLOCKS = 8 };

static bool has_same_formats(void *check, const struct mfmasim_unit *other)
{
    return unit_same_formats(other, &((const struct check *)check)->reference.unit);
}

/* Rows are as long as the subject takes them. Those of one tile must be alike. */
static void choose_lengths(struct scene *scene, const struct subject *subject)
{
    if (subject->block <= scene->unit->block && !subject->keeps_sum)
        return;
    scene->any_length_one_in = 1;
    scene->longest = subject->block;
    if (subject->keeps_sum)
        scene->longest *= min_int(SUM_BLOCKS, LONGEST_CASE / subject->block);
    if (subject->rows * subject->cols > 1 || !subject->keeps_sum)
        scene->shortest = scene->longest;
}

static bool run_random(struct check *check, struct scene *scene, uint64_t count,
                       struct message *error)
{
    const struct subject *subject = check->subject;
    struct case_list tile = {0};
    bool ok = true;

    check->phase = PHASE_RANDOM;
    choose_lengths(scene, subject);
    for (uint64_t number = 0; ok && number < count && !check_has_seen_enough(check); number++) {
        struct query query = {case_generate(scene, number)};

        if (number % CHECK_BATCH == 0)
            console_progress((double)number / (double)count, "%" PRIu64 " random cases", number);
        if (!subject_takes_rows(subject))
            query.in.k = min_size(query.in.k, (size_t)subject->block);
        if (subject->takes_random)
            query.in.row = (uint32_t)(number % LONGEST_ROW);
        query = query_fit(&query, subject, scene->unit);
        values_limit(scene->unit, check->reference.values, &query);
        case_list_adopt(&tile, query, (struct origin){.number = number});
        if (tile.count == (size_t)min_int(subject->rows, subject->cols) || number + 1 == count) {
            ok = check_add(check, &tile, error);
            case_list_clear(&tile);
        }
    }
    case_list_free(&tile);
    console_clear();
    return ok && check_flush(check, error);
}

static bool run_generated(const struct check_cases *cases, const struct row_sink *sink,
                          struct message *error)
{
    struct check *check = sink->context;
    const struct subject *subject = check->subject;
    const size_t longest =
        min_size(cases->count / (size_t)(subject->rows * subject->cols), LONGEST_ROW / 4);
    struct scene scene;

    cases_init(&scene, sink->unit, cases->seed);
    check->phase = PHASE_DIRECTED;
    return directed_rows(&scene, sink, error) && check_flush(check, error) &&
           (!subject->keeps_sum ||
            (long_rows(sink->unit, longest, sink, error) && check_flush(check, error))) &&
           run_random(check, &scene, cases->count, error);
}

bool check_run(struct check *check, const struct check_cases *cases, struct findings *findings,
               struct message *error)
{
    const struct row_sink sink = {check_take, has_same_formats, check, &check->reference.unit};
    const char *path = cases->capture.path ? cases->capture.path : cases->vectors;
    uint64_t checked = 0;
    bool ok;

    check->phase = PHASE_GIVEN;
    if (cases->capture.path)
        ok = capture_check(check, &cases->capture, findings, error);
    else if (cases->vectors)
        ok = vectors_read_file(path, &sink, error) && check_flush(check, error);
    else
        ok = run_generated(cases, &sink, error);
    if (check->subject)
        findings->at_fault = check->subject->at_fault;
    for (int phase = 0; phase < PHASES; phase++)
        checked += check->tallies[phase].passed + check->tallies[phase].failed;
    if (ok && !checked && check->left_out)
        return fail(error, "--values %s leaves no case to check",
                    values_names[check->reference.values]);
    if (path && check->left_out)
        console_say("%s: %" PRIu64 " cases are left out by --values", path, check->left_out);
    return ok &&
           (checked || fail(error, "%s holds no case in the formats of %s", path, sink.unit->name));
}
