#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "base/number.h"
#include "cli/checker.h"
#include "cli/scoreboard.h"
#include "files/vectors.h"
#include "files/walk.h"

/* Rows are read until either limit is met, then run and forgotten: this bounds the memory. */
enum { WINDOW_TASKS = 32, WINDOW_PATTERNS = 1 << 20, LONGEST_LABEL = 200 };

struct request {
    struct checker_options checker;
    char *engine, *unit, *only;
};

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
    const struct request *request;
    const struct strings *paths;
    struct checker checker;
    struct scoreboard board;
    json_t *skipped;
    char *only; /* the pattern of --only, as it applies to canonical names */

    struct task task[WINDOW_TASKS];
    struct origin origin[WINDOW_TASKS];
    size_t tasks, patterns;
    uint64_t rows;
};

static char *place_of(const struct origin *origin, size_t index)
{
    return text_of("%s:%" PRIu64, origin->file, origin->row[index].line);
}

static bool show_wrong_result(struct replay *replay, const struct batch *batch,
                              const struct origin *origin, size_t index, struct message *error)
{
    const uint64_t result = batch->job[index].result;
    struct row row = batch_row(batch, index);
    char *place = place_of(origin, index);

    row.d = origin->row[index].d;
    row.label = origin->row[index].label;

    const bool cut = expected_was_cut(row.d, result);

    if (cut)
        fail(error, "%s: the file is cut short: it ends in the middle of d = %s", place,
             bits_text(&batch->unit.out, result).text);
    else
        checker_show_wrong_result(&replay->checker, &row, place, result);
    free(place);
    return !cut;
}

/* A fault may need its row's neighbours and stalls, so only the same run is sure to repeat it.
 * NULL if that run read standard input. */
static char *repeat_arguments(const struct replay *replay)
{
    const struct request *request = replay->request;

    for (size_t i = 0; i < replay->paths->count; i++) {
        if (strcmp(replay->paths->item[i], "-") == 0)
            return NULL;
    }

    struct text_stream text;
    FILE *file = text_begin(&text);

    fprintf(file, "replay --seed %" PRIu64, replay->checker.seed);
    for (size_t i = 0; i < replay->paths->count; i++)
        shell_write(file, NULL, replay->paths->item[i]);
    shell_write(file, "--unit", request->unit);
    shell_write(file, "--only", request->only);
    return text_end(&text);
}

static void show_mismatch(struct replay *replay, struct task *task, const struct origin *origin)
{
    const struct mismatch *mismatch = &task->report.mismatch;
    char *place = place_of(origin, mismatch->has_block ? mismatch->block.job : 0);
    char *repeat = repeat_arguments(replay);

    checker_show_mismatch(&replay->checker, task, place, repeat);
    free(repeat);
    free(place);
}

static bool judge(struct replay *replay, struct task *task, const struct origin *origin,
                  struct message *error)
{
    const struct batch *batch = &task->batch;
    uint64_t *rows = scoreboard_find(&replay->board, batch->unit.name)->rows[origin->evidence];

    if (task->report.mismatch.found)
        show_mismatch(replay, task, origin);
    for (size_t i = 0; i < batch->count; i++) {
        const struct job *job = &batch->job[i];
        const struct expected d = origin->row[i].d;
        const bool right = expected_matches(&batch->unit.out, d, job->result);
        const enum verdict verdict = job->diverged              ? FAILED
                                     : d.kind == EXPECT_UNKNOWN ? UNKNOWN
                                     : right                    ? PASSED
                                                                : FAILED;

        if (verdict == FAILED && !job->diverged &&
            !show_wrong_result(replay, batch, origin, i, error))
            return false;
        rows[verdict]++;
        replay->checker.passed += verdict == PASSED;
        replay->checker.failed += verdict == FAILED;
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
    bool ok = checker_run(&replay->checker, replay->task, replay->tasks, error);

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
        batch_start(batch, row->unit, replay->checker.seed, replay->rows);
        origin->file = text_of("%s", row->file);
        origin->evidence = row->evidence;
    }
    origin->row[batch->count].line = row->line;
    origin->row[batch->count].d = row->d;
    origin->row[batch->count].label = row->label ? strndup(row->label, LONGEST_LABEL) : NULL;
    batch_add_row(batch, row);
    replay->patterns += row->in.k;
    replay->rows++;
    return true;
}

static void skip_file(void *context, const char *path, const char *reason)
{
    const struct replay *replay = context;

    console_say("skipped %s: %s", path, reason);
    json_array_append_new(replay->skipped, json_string(path));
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
    const struct strings *paths = replay->paths;
    struct row_sink sink = {.take = take_row,
                            .wants = replay->only ? wants_unit : NULL,
                            .skip = skip_file,
                            .context = replay};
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

static int run(struct call *call, struct message *error)
{
    static const char *const engines[ENGINES] = {"lockstep", "c", "rtl", "systemc", "fast"};
    struct request request = {0};
    struct poptOption options[] = {
        VALUE_OPTION("engine", &request.engine, "E",
                     "lockstep (default: C and RTL together), c, rtl, systemc or fast"),
        VALUE_OPTION("backend", &request.checker.backend, "B",
                     "behind the systemc engine: c (default) or rtl"),
        VALUE_OPTION("unit", &request.unit, "UNIT", "run every row on this unit"),
        VALUE_OPTION("only", &request.only, "PATTERN",
                     "leave out units that do not match, as in 'cdna3.*'"),
        CHECKER_OPTIONS(request.checker),
        POPT_TABLEEND,
    };
    int engine = ENGINE_LOCKSTEP;

    command_parse(call, options, 0, SIZE_MAX);
    if (request.engine && !choose("--engine", request.engine, engines, ENGINES, &engine, error))
        return STATUS_ERROR;

    struct replay *replay = allocate(1, sizeof *replay);

    replay->request = &request;
    replay->paths = &call->arguments;
    replay->skipped = json_array();
    replay->only = request.only ? canonical_pattern(request.only) : NULL;

    const bool ok = checker_open(&replay->checker, &request.checker, (enum engine)engine, error) &&
                    replay_all(replay, error);
    json_t *summary = scoreboard_json(&replay->board);

    json_object_set_new(summary, "skipped", replay->skipped);
    console_clear();
    if (ok && !request.checker.as_json)
        scoreboard_print(&replay->board);

    const int status = checker_close(&replay->checker, ok, summary, error);

    free(replay->board.score);
    free(replay->only);
    free(replay);
    return status;
}

const struct command replay_command = {
    "replay", "check vector files and capture folders; with no path, the built-in vectors",
    "[PATH...] [--engine E] [--unit UNIT] [--wave F]", "--only cdna3.f16 --wave dot.fst", run};
