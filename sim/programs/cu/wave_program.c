#include "programs/cu/wave_program.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct label {
    char *name;
    struct position at;
    size_t statement;
};

struct linker {
    struct wave_program *program;
    const struct mfmasim_isa *isa;
    struct label *label;
    size_t labels, capacity;
};

static void add_label(void *context, const char *name, struct position at)
{
    struct linker *linker = context;

    linker->label =
        reserve(linker->label, &linker->capacity, linker->labels + 1, sizeof *linker->label);
    linker->label[linker->labels++] =
        (struct label){text_of("%s", name), at, linker->program->count};
}

static bool add_statement(void *context, const char *text, struct position at,
                          struct message *message)
{
    const struct linker *linker = context;
    struct wave_program *program = linker->program;
    struct wave_statement statement = {.at = at};

    if (program->count == LONGEST_PROGRAM && at.line)
        return fail(message, "more than the limit of %d instructions", LONGEST_PROGRAM);
    if (!cu_parse(linker->isa, text, &statement.in, message))
        return false;
    statement.text = text_of("%s", text);
    program->statement =
        reserve(program->statement, &program->capacity, program->count + 1, sizeof statement);
    program->statement[program->count++] = statement;
    return true;
}

static int by_name(const void *x, const void *y)
{
    return strcmp(((const struct label *)x)->name, ((const struct label *)y)->name);
}

static bool sort_labels(const struct linker *linker, struct message *error)
{
    if (linker->labels)
        qsort(linker->label, linker->labels, sizeof *linker->label, by_name);
    for (size_t i = 1; i < linker->labels; i++) {
        const struct label *one = &linker->label[i - 1], *other = &linker->label[i];

        if (by_name(one, other) == 0)
            return fail(error, "%s:%" PRIu64 ": the label '%s' is also on %s", other->at.file,
                        other->at.line, other->name, position_text(&one->at, &other->at).text);
    }
    return true;
}

static bool resolve(const struct linker *linker, struct wave_statement *branch,
                    struct message *error)
{
    char *operand = branch->text + strcspn(branch->text, " \t");
    const struct label wanted = {.name = operand + strspn(operand, " \t")};
    const struct label *label =
        linker->labels ? bsearch(&wanted, linker->label, linker->labels, sizeof wanted, by_name)
                       : NULL;
    struct suggestion nearest = {.typed = wanted.name};

    if (label) {
        branch->target = label->statement;
        return true;
    }
    for (size_t i = 0; i < linker->labels; i++)
        suggest(&nearest, linker->label[i].name);
    fail(error, "there is no label '%s'%s", wanted.name, nearest.text);
    return wave_statement_blame(branch, error);
}

bool wave_program_read(struct wave_program *program, const struct mfmasim_isa *isa,
                       const char *path, struct message *error)
{
    struct linker linker = {.program = program, .isa = isa};
    struct assembly assembly = {.context = &linker,
                                .label = add_label,
                                .instruction = add_statement,
                                .files = &program->files};

    *program = (struct wave_program){0};

    bool ok = assembly_read(&assembly, path, error);

    program->name = ok ? program->files.item[0] : NULL;
    ok = ok && (program->count || fail(error, "%s holds no instruction", program->name)) &&
         add_statement(&linker, "s_endpgm", (struct position){.file = program->name}, error) &&
         sort_labels(&linker, error);
    for (size_t i = 0; ok && i < program->count; i++) {
        if (program->statement[i].in.opcode->form == FORM_BRANCH)
            ok = resolve(&linker, &program->statement[i], error);
    }
    for (size_t i = 0; i < linker.labels; i++)
        free(linker.label[i].name);
    free(linker.label);
    return ok;
}

void wave_program_free(struct wave_program *program)
{
    for (size_t i = 0; i < program->count; i++)
        free(program->statement[i].text);
    free(program->statement);
    strings_free(&program->files);
}

bool wave_statement_blame(const struct wave_statement *statement, struct message *error)
{
    const struct position *at = &statement->at;
    const struct message cause = *error;

    if (!at->line)
        return fail_at(error, "%s, after the last line: ", at->file);
    return fail(error, "%s:%" PRIu64 ": %s\n%6" PRIu64 " | %s", at->file, at->line, cause.text,
                at->line, statement->text);
}
