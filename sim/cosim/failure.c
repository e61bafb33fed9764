/* A checker's failures, as JSON. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "cosim/checker.h"

enum { CLOCKS_BEFORE_MISMATCH = 24, LONGEST_SHOWN_ROW = 256 };

static bool has_room(const struct checker *checker)
{
    return json_array_size(checker->failures) < checker->show;
}

/* The options that a repeating command must keep, for the caller to free. */
static char *kept_options(const struct checker *checker)
{
    const char *engines[ENGINES] = {"", " --engine c", " --engine rtl",
                                    checker->runs_rtl ? " --engine systemc --backend rtl"
                                                      : " --engine systemc",
                                    " --engine fast"};
    struct text_stream text;

    fputs(engines[checker->engine], text_begin(&text));
    shell_write(text.file, "--rtl", checker->rtl);
    return text_end(&text);
}

static void set_vector(json_t *failure, struct row row, const char *options)
{
    row.label = NULL;

    char *line = row_text(&row);

    json_object_set_new(failure, "vector", json_text(line));
    json_object_set_new(failure, "repeat",
                        json_take_text(text_of("echo '%s' | mfmasim replay - --unit %s%s", line,
                                               row.unit->name, options)));
    free(line);
}

static void set_wave(json_t *failure, const char *path)
{
    json_object_set_new(failure, "wave", json_text(path));
    json_object_set_new(failure, "_viewer", json_take_text(viewer_command(path)));
}

/* The first mismatch of a run gets a short waveform in the cache, unless --wave shows it. */
static void record(struct checker *checker, json_t *failure, struct task *task)
{
    const struct mismatch *mismatch = &task->report.mismatch;
    const uint64_t first =
        mismatch->clock > CLOCKS_BEFORE_MISMATCH ? mismatch->clock - CLOCKS_BEFORE_MISMATCH : 0;
    struct recorder recorder;
    struct message error;

    if (checker->mismatch_recorded || !checker->runs_rtl)
        return;
    checker->mismatch_recorded = true;
    if (checker->recorder.ends_in_mismatch &&
        strcmp(checker->recorder.unit.name, task->batch.unit.name) == 0) {
        set_wave(failure, checker->wave);
        return;
    }

    char *path =
        text_of("%s/mismatch-%s.fst", checker->builder.cache, task->batch.unit.preset->name);
    const bool opened = recorder_open(&recorder, &checker->builder, &task->batch.unit, path,
                                      checker->engine != ENGINE_LOCKSTEP, first, &error);

    if (opened)
        recorder_add(&recorder, &task->batch, mismatch);
    if (opened && recorder_close(&recorder, &error))
        set_wave(failure, path);
    else
        console_warn("no waveform: %s", error.text);
    free(path);
}

static void add_failure(struct checker *checker, json_t *failure)
{
    json_array_append_new(checker->failures, failure);
    if (checker->on_failure)
        checker->on_failure(failure);
}

void checker_keep_mismatch(struct checker *checker, struct task *task, char *place, char *repeat)
{
    const struct mismatch *mismatch = &task->report.mismatch;
    char *options = kept_options(checker);
    struct spare_block spare;

    if (has_room(checker)) {
        json_t *failure = json_pack("{ss so ss ss ss ss so}", "unit", task->batch.unit.name,
                                    "clock", json_count(mismatch->clock), "stage", mismatch->stage,
                                    "signal", mismatch->signal, "c", mismatch->model, "rtl",
                                    mismatch->rtl, "place", json_text(place));

        if (mismatch->has_block)
            set_vector(failure, mismatch_row(mismatch, &task->batch, &spare), options);
        if (repeat)
            json_object_set_new(failure, "repeat",
                                json_take_text(text_of("mfmasim %s%s", repeat, options)));
        record(checker, failure, task);
        add_failure(checker, failure);
    }
    free(options);
    free(place);
    free(repeat);
}

void checker_keep_wrong_result(struct checker *checker, const struct row *row, uint64_t result)
{
    const char *word = expectation_word(row->d.kind);

    if (!has_room(checker))
        return;

    json_t *failure = json_pack("{ss so}", "unit", row->unit->name, "place",
                                json_take_text(text_of("%s:%" PRIu64, row->file, row->line)));
    char *options = kept_options(checker);

    if (row->label)
        json_object_set_new(failure, "label", json_text(row->label));
    if (word)
        json_object_set_new(failure, "expected", json_string(word));
    else
        json_set_pattern(failure, "expected", &row->unit->out, row->d.bits);
    json_set_pattern(failure, "got", &row->unit->out, result);
    if (row->in.k <= LONGEST_SHOWN_ROW)
        set_vector(failure, *row, options);
    add_failure(checker, failure);
    free(options);
}
