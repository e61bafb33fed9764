/* How a checker shows a failure. Each is first a JSON object, from which the text is printed. */
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "base/number.h"
#include "cli/checker.h"

enum { CLOCKS_BEFORE_MISMATCH = 24, LONGEST_SHOWN_ROW = 256 };

static bool has_room(const struct checker *checker)
{
    return json_array_size(checker->failures) < checker->show;
}

/* Takes `text`. File names and labels need not be UTF-8, which only --json minds. */
static void set_text(const struct checker *checker, json_t *failure, const char *key, char *text)
{
    json_t *value = checker->options->as_json ? json_string(text) : json_string_nocheck(text);

    json_object_set_new(failure, key, value ? value : json_null());
    free(text);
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
    shell_write(text.file, "--rtl", checker->options->rtl);
    return text_end(&text);
}

static void set_vector(const struct checker *checker, json_t *failure, struct row row)
{
    char *options = kept_options(checker);

    row.label = NULL;

    char *line = row_text(&row);

    set_text(checker, failure, "vector", text_of("%s", line));
    set_text(checker, failure, "repeat",
             text_of("echo '%s' | mfmasim replay - --unit %s%s", line, row.unit->name, options));
    free(line);
    free(options);
}

/* The first mismatch of a run gets a short waveform in the cache, unless --wave shows it. */
static void set_wave(struct checker *checker, json_t *failure, struct task *task)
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
        set_text(checker, failure, "wave", text_of("%s", checker->options->wave));
        return;
    }

    char *path =
        text_of("%s/mismatch-%s.fst", checker->builder.cache, task->batch.unit.preset->name);
    const bool opened = recorder_open(&recorder, &checker->builder, &task->batch.unit, path,
                                      checker->engine != ENGINE_LOCKSTEP, first, &error);

    if (opened)
        recorder_add(&recorder, &task->batch, mismatch);
    if (opened && recorder_close(&recorder, &error))
        set_text(checker, failure, "wave", text_of("%s", path));
    else
        console_warn("no waveform: %s", error.text);
    free(path);
}

static void print_key(const json_t *failure, const char *key, const char *title)
{
    const char *text = json_text_at(failure, key);
    char *command = text && strcmp(key, "wave") == 0 ? viewer_command(text) : NULL;

    if (text)
        printf("  %-9s %s\n", title, command ? command : text);
    free(command);
}

static void keep_failure(struct checker *checker, json_t *failure)
{
    static const char *const lines[][2] = {
        {"label", "label"}, {"expected", "expected"}, {"got", "got"},       {"c", "C"},
        {"rtl", "RTL"},     {"vector", "vector"},     {"repeat", "repeat"}, {"wave", "waveform"},
    };
    const json_t *stage = json_object_get(failure, "stage");

    json_array_append_new(checker->failures, failure);
    if (checker->options->as_json)
        return;
    console_clear();
    printf("%s: %s: ", json_text_at(failure, "place"), json_text_at(failure, "unit"));
    if (stage)
        printf("mismatch at clock %" JSON_INTEGER_FORMAT ", stage %s, in %s\n",
               json_integer_value(json_object_get(failure, "clock")), json_string_value(stage),
               json_text_at(failure, "signal"));
    else
        puts("wrong result");
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        print_key(failure, lines[i][0], lines[i][1]);
    putchar('\n');
}

void checker_show_mismatch(struct checker *checker, struct task *task, const char *place,
                           const char *repeat)
{
    const struct mismatch *mismatch = &task->report.mismatch;

    if (!has_room(checker))
        return;

    json_t *failure = json_pack("{ss sI ss ss ss ss}", "unit", task->batch.unit.name, "clock",
                                (json_int_t)mismatch->clock, "stage", mismatch->stage, "signal",
                                mismatch->signal, "c", mismatch->model, "rtl", mismatch->rtl);
    char *options = kept_options(checker);
    struct spare_block spare;

    set_text(checker, failure, "place", text_of("%s", place));
    if (mismatch->has_block)
        set_vector(checker, failure, mismatch_row(mismatch, &task->batch, &spare));
    if (repeat)
        set_text(checker, failure, "repeat", text_of("mfmasim %s%s", repeat, options));
    set_wave(checker, failure, task);
    keep_failure(checker, failure);
    free(options);
}

static void set_result(const struct checker *checker, json_t *failure, const char *key,
                       const struct format *out, uint64_t bits)
{
    if (checker->options->as_json)
        json_set_pattern(failure, key, out, bits);
    else
        set_text(checker, failure, key,
                 text_of("%s = %s", bits_text(out, bits).text, value_text(out, bits).text));
}

void checker_show_wrong_result(struct checker *checker, const struct row *row, const char *place,
                               uint64_t result)
{
    const char *word = expectation_word(row->d.kind);

    if (!has_room(checker))
        return;

    json_t *failure = json_pack("{ss}", "unit", row->unit->name);

    set_text(checker, failure, "place", text_of("%s", place));
    if (row->label)
        set_text(checker, failure, "label", text_of("%s", row->label));
    if (word)
        set_text(checker, failure, "expected", text_of("%s", word));
    else
        set_result(checker, failure, "expected", &row->unit->out, row->d.bits);
    set_result(checker, failure, "got", &row->unit->out, result);
    if (row->in.k <= LONGEST_SHOWN_ROW)
        set_vector(checker, failure, *row);
    keep_failure(checker, failure);
}
