#include "cosim/replay.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "base/number.h"
#include "cosim/scoreboard.h"
#include "files/vectors.h"
#include "files/walk.h"

/* Rows are read until either limit is met, then run and forgotten: this bounds the memory. */
enum { WINDOW_TASKS = 32, WINDOW_PATTERNS = 1 << 20, LONGEST_LABEL = 200 };

/* What a batch does not keep of its rows. */
struct origin {
    char *file;
    enum evidence evidence;
    struct {
        uint64_t line;
        struct expected d;
        char *label;
    } row[BATCH_ROWS];
};

struct replay {
    const struct replay_request *request;
    struct checker *checker;
    struct scoreboard board;
    char *only; /* the pattern of --only, as it applies to canonical names */

    struct task task[WINDOW_TASKS];
    struct origin origin[WINDOW_TASKS];
    size_t tasks, patterns;
    uint64_t rows;
};

static bool keep_wrong_result(struct replay *replay, const struct batch *batch,
                              const struct origin *origin, size_t index, struct message *error)
{
    const uint64_t result = batch->job[index].result;
    const struct row row = {&batch->unit,         batch_dot(batch, index),
                            origin->row[index].d, origin->row[index].label,
                            .file = origin->file, .line = origin->row[index].line};

    if (expected_was_cut(row.d, result))
        return fail(error, "%s:%" PRIu64 ": the file is cut short: it ends in the middle of d = %s",
                    row.file, row.line, bits_text(&batch->unit.out, result).text);
    checker_keep_wrong_result(replay->checker, &row, result);
    return true;
}

/* A fault may need its row's neighbours and stalls, so only the same run is sure to repeat it.
 * NULL if that run read standard input. */
static char *repeat_arguments(const struct replay *replay)
{
    const struct replay_request *request = replay->request;

    for (size_t i = 0; i < request->paths->count; i++) {
        if (strcmp(request->paths->item[i], "-") == 0)
            return NULL;
    }

    struct text_stream text;
    FILE *file = text_begin(&text);

    fprintf(file, "replay --seed %" PRIu64, replay->checker->seed);
    for (size_t i = 0; i < request->paths->count; i++)
        shell_write(file, NULL, request->paths->item[i]);
    shell_write(file, "--unit", request->unit);
    shell_write(file, "--only", request->only);
    return text_end(&text);
}

static bool judge(struct replay *replay, struct task *task, const struct origin *origin,
                  struct message *error)
{
    const struct batch *batch = &task->batch;
    const struct mismatch *mismatch = &task->report.mismatch;
    uint64_t *rows = scoreboard_find(&replay->board, batch->unit.name)->rows[origin->evidence];

    if (mismatch->found)
        checker_keep_mismatch(
            replay->checker, task,
            text_of("%s:%" PRIu64, origin->file,
                    origin->row[mismatch->has_block ? mismatch->block.job : 0].line),
            repeat_arguments(replay));
    for (size_t i = 0; i < batch->count; i++) {
        const struct job *job = &batch->job[i];
        const struct expected d = origin->row[i].d;
        const bool right = expected_matches(&batch->unit.out, d, job->result);
        const enum verdict verdict = job->diverged              ? FAILED
                                     : d.kind == EXPECT_UNKNOWN ? UNKNOWN
                                     : right                    ? PASSED
                                                                : FAILED;

        if (verdict == FAILED && !job->diverged &&
            !keep_wrong_result(replay, batch, origin, i, error))
            return false;
        rows[verdict]++;
        replay->checker->passed += verdict == PASSED;
        replay->checker->failed += verdict == FAILED;
    }
    return true;
}

static void empty_window(struct replay *replay)
{
    for (size_t i = 0; i < replay->tasks; i++) {
        for (size_t row = 0; row < replay->task[i].batch.count; row++)
            free(replay->origin[i].row[row].label);
        free(replay->origin[i].file);
        batch_free(&replay->task[i].batch);
    }
    replay->tasks = replay->patterns = 0;
}

static bool run_window(struct replay *replay, struct message *error)
{
    bool ok = checker_run(replay->checker, replay->task, replay->tasks, error);

    for (size_t i = 0; ok && i < replay->tasks; i++)
        ok = judge(replay, &replay->task[i], &replay->origin[i], error);
    empty_window(replay);
    console_progress(-1, "%" PRIu64 " rows replayed", replay->rows);
    return ok;
}

/* A row joins an earlier batch of its kind, so a file that alternates units still runs fast. */
static size_t batch_for(const struct replay *replay, const struct row *row)
{
    for (size_t i = replay->tasks; i-- > 0;) {
        const struct origin *origin = &replay->origin[i];
        const struct batch *batch = &replay->task[i].batch;

        if (origin->evidence == row->evidence && strcmp(batch->unit.name, row->unit->name) == 0 &&
            strcmp(origin->file, row->file) == 0)
            return batch->count < BATCH_ROWS ? i : replay->tasks;
    }
    return replay->tasks;
}

static bool take_row(void *context, const struct row *row, struct message *error)
{
    struct replay *replay = context;
    size_t index = batch_for(replay, row);

    if (index == WINDOW_TASKS || replay->patterns + row->in.k > WINDOW_PATTERNS) {
        if (!run_window(replay, error))
            return false;
        index = 0;
    }

    struct batch *batch = &replay->task[index].batch;
    struct origin *origin = &replay->origin[index];

    if (index == replay->tasks) {
        replay->tasks++;
        batch_start(batch, row->unit, replay->checker->seed, replay->rows);
        origin->file = text_of("%s", row->file);
        origin->evidence = row->evidence;
    }
    origin->row[batch->count].line = row->line;
    origin->row[batch->count].d = row->d;
    origin->row[batch->count].label = row->label ? strndup(row->label, LONGEST_LABEL) : NULL;
    batch_add(batch, row->in);
    replay->patterns += row->in.k;
    replay->rows++;
    return true;
}

/* "MI300X.*" becomes "cdna3.*", for the caller to free. */
static char *canonical_pattern(const char *pattern)
{
    const size_t length = strcspn(pattern, ".");
    char device[32];

    copy_lower(device, length < sizeof device ? length + 1 : sizeof device, pattern);
    return text_of("%s%s", architecture_of(device), pattern + length);
}

static bool wants_unit(void *context, const struct mfmasim_unit *unit)
{
    const struct replay *replay = context;

    return fnmatch(replay->only, unit->name, FNM_CASEFOLD) == 0;
}

static bool replay_all(struct replay *replay, struct message *error)
{
    const struct strings *paths = replay->request->paths;
    struct row_sink sink = {
        .take = take_row, .wants = replay->only ? wants_unit : NULL, .context = replay};
    struct mfmasim_unit unit;
    bool ok = true;

    if (replay->request->unit) {
        ok = unit_parse(replay->request->unit, &unit, error);
        sink.unit = &unit;
    }
    if (ok && paths->count == 0)
        ok = vectors_read_built_in(&sink, error);
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = walk_rows(paths->item[i], &sink, error);
    if (ok && replay->only && !replay->rows)
        ok = fail(error,
                  "no case was checked: no unit matches --only '%s', a pattern such as 'cdna3.*'",
                  replay->request->only);
    ok = ok && run_window(replay, error);
    empty_window(replay);
    return ok;
}

bool replay_run(struct checker *checker, const struct replay_request *request, json_t *report,
                struct message *error)
{
    struct replay *replay = allocate(1, sizeof *replay);

    replay->request = request;
    replay->checker = checker;
    replay->only = request->only ? canonical_pattern(request->only) : NULL;

    const bool ok = replay_all(replay, error);

    json_object_update_new(report, scoreboard_json(&replay->board));
    json_object_set_new(report, "skipped", json_array()); /* every capture has a unit */
    free(replay->board.score);
    free(replay->only);
    free(replay);
    return ok;
}
