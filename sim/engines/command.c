#include "engines/command.h"

#include <popt.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/process.h"
#include "files/vectors.h"

struct command_subject {
    struct subject subject;
    struct strings command;
    struct mfmasim_unit formats;
};

struct batch_reader {
    struct query *queries;
    size_t count, answered;
};

static bool same_row(const struct row *row, const struct query *query)
{
    const size_t bytes = query->in.k * sizeof *query->in.a;

    return row->in.k == query->in.k && row->in.c == query->in.c &&
           memcmp(row->in.a, query->in.a, bytes) == 0 &&
           memcmp(row->in.b, query->in.b, bytes) == 0 &&
           (!unit_is_scaled(row->unit) ||
            (same_scales(&row->in, row->in.scales.a, &query->in, query->in.scales.a) &&
             same_scales(&row->in, row->in.scales.b, &query->in, query->in.scales.b)));
}

static bool take_answer(void *context, const struct row *row, struct message *error)
{
    struct batch_reader *reader = context;

    if (reader->answered == reader->count)
        fail(error, "the command was given only %zu rows", reader->count);
    else if (!same_row(row, &reader->queries[reader->answered]))
        fail(error, "this is not row %zu of its input; keep the rows, their order, and a, b and c",
             reader->answered + 1);
    else if (row->d.kind != EXPECT_BITS)
        fail(error, "d is '%s'; fill in the result's bits", expectation_word(row->d.kind));
    else {
        reader->queries[reader->answered++].d = row->d.bits;
        return true;
    }
    return fail_at(error, "%s:%llu: ", row->file, (unsigned long long)row->line);
}

static bool read_answers(const struct command_subject *self, struct query *queries, size_t count,
                         const struct exchange *exchange, struct message *error)
{
    struct batch_reader reader = {queries, count, 0};
    const struct row_sink sink = {.take = take_answer, .context = &reader, .unit = &self->formats};
    const struct embedded_file text = {"the command's output", exchange->output,
                                       exchange->output_size};
    struct lines lines = {0};
    const bool ok = !text.size || (lines_open_embedded(&lines, &text, error) &&
                                   vectors_read(&lines, &sink, error));

    lines_close(&lines);
    return ok && (reader.answered == count ||
                  fail(error, "the command answered %zu of %zu rows", reader.answered, count));
}

static bool looks_like_shell(const struct strings *command)
{
    for (size_t i = 0; i < command->count; i++) {
        if (*command->item[i] && strchr("|&<>;", *command->item[i]))
            return true;
    }
    return strpbrk(command->item[0], "=~$");
}

static bool answer(struct subject *subject, struct query *queries, size_t count,
                   struct message *error)
{
    const struct command_subject *self = (const struct command_subject *)subject;
    struct text_stream rows;

    text_begin(&rows);
    for (const struct query *query = queries; query < queries + count; query++) {
        row_write(rows.file, &(struct row){&self->formats, query->in, .d.kind = EXPECT_UNKNOWN});
        putc('\n', rows.file);
    }
    text_end(&rows);

    struct exchange exchange = {rows.text, rows.size, .speaks = true};
    const bool ok = process_exchange(&self->command, &exchange, error) &&
                    read_answers(self, queries, count, &exchange, error);

    free(rows.text);
    free(exchange.output);
    free(exchange.complaints);
    if (!ok && looks_like_shell(&self->command))
        fail_at(error, "--command runs without a shell; for one, write sh -c '...': ");
    return ok;
}

static void close_subject(struct subject *subject)
{
    strings_free(&((struct command_subject *)subject)->command);
    free(subject);
}

struct subject *command_subject_open(const char *command, const struct mfmasim_unit *formats,
                                     struct message *error)
{
    const char **words;
    int count;
    const int code = poptParseArgvString(command, &count, &words);

    if (code) {
        fail(error, "--command '%s': %s", command, poptStrerror(code));
        return NULL;
    }

    struct command_subject *self = allocate(1, sizeof *self);

    self->subject = (struct subject){
        .rows = 1, .cols = 1, .usual_count = 100000, .answer = answer, .close = close_subject};
    self->formats = *formats;
    for (int i = 0; i < count; i++)
        strings_add(&self->command, "%s", words[i]);
    free((void *)words);
    return &self->subject;
}
