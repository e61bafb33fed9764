#include "files/program.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/lines.h"
#include "base/memory.h"
#include "isa/assemble.h"
#include "isa/tokens.h"

struct reader {
    struct assembly *assembly;
    struct lines lines;
    bool in_comment;
};

/* Blanks out C comments, which may span lines, and cuts off the line's own comment. */
static void drop_comments(struct reader *reader, char *line)
{
    for (; *line; line++) {
        const bool opens = !reader->in_comment && line[0] == '/' && line[1] == '*';
        const bool closes = reader->in_comment && line[0] == '*' && line[1] == '/';

        if (!reader->in_comment && starts_comment(line))
            break;
        if (opens || closes) {
            reader->in_comment = opens;
            *line++ = ' ';
        }
        if (reader->in_comment || closes)
            *line = ' ';
    }
    *line = '\0';
}

/* Returns what follows the labels. */
static char *take_labels(const struct reader *reader, char *text)
{
    const struct assembly *assembly = reader->assembly;

    for (size_t length; (length = strcspn(text, " \t:[")) > 0 && text[length] == ':';) {
        text[length] = '\0';
        if (assembly->label)
            assembly->label(assembly->context, text, reader->lines.number);
        text += length + 1 + strspn(text + length + 1, " \t");
    }
    return text;
}

/* A directive that only names or places things changes no instruction; any other might. */
static bool check_directive(const char *text, struct message *error)
{
    static const char *const harmless[] = {
        ".text",      ".section", ".globl",         ".global",
        ".protected", ".hidden",  ".weak",          ".type",
        ".size",      ".p2align", ".align",         ".file",
        ".loc",       ".ident",   ".amdgcn_target", ".amdhsa_code_object_version"};
    const size_t length = strcspn(text, " \t");

    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++) {
        if (strlen(harmless[i]) == length && strncasecmp(text, harmless[i], length) == 0)
            return true;
    }
    return fail(error, "the directive %.*s is not supported; write the instructions out",
                (int)(length < 40 ? length : 40), text);
}

static bool read_line(struct reader *reader, char *line, struct message *error)
{
    const struct assembly *assembly = reader->assembly;

    drop_comments(reader, line);

    const char *text = take_labels(reader, trim(line));

    if (!*text)
        return true;
    if (*text == '.')
        return check_directive(text, error);
    error->text[0] = '\0';
    if (!assembly->instruction(assembly->context, text, reader->lines.number, error))
        return false;
    if (error->text[0]) {
        lines_blame(&reader->lines, error);
        assembly->warn(error->text);
    }
    return true;
}

bool assembly_read(struct assembly *assembly, const char *path, struct message *error)
{
    struct reader reader = {.assembly = assembly};
    bool ok = lines_open(&reader.lines, path, error);

    assembly->name = reader.lines.name;
    for (char *line; ok && !assembly->ended && (line = lines_next(&reader.lines, error));)
        ok = read_line(&reader, line, error) || lines_blame(&reader.lines, error);
    ok = ok && !reader.lines.failed;
    if (ok && reader.in_comment && !assembly->ended)
        ok = fail(error, "%s ends inside a /* comment", assembly->name);
    lines_close(&reader.lines);
    return ok;
}

struct assembler {
    struct assembly assembly;
    struct program *program;
    const struct mfmasim_isa *isa;
};

static bool add_statement(void *context, const char *text, uint64_t line, struct message *message)
{
    struct assembler *assembler = context;
    struct program *program = assembler->program;
    struct operation op;
    uint64_t word;

    if (!assemble(assembler->isa, text, &word, message))
        return false;
    operation_decode(assembler->isa, word, &op, message);
    assembler->assembly.ended = op.kind == OP_END;
    if (program->count == LONGEST_PROGRAM && op.kind != OP_END)
        return fail(message, "more than the limit of %d instructions", LONGEST_PROGRAM);
    program->statement = reserve(program->statement, &program->capacity, program->count + 1,
                                 sizeof *program->statement);
    program->statement[program->count++] = (struct statement){word, line, text_of("%s", text)};
    return true;
}

bool program_read(struct program *program, const struct mfmasim_isa *isa, const char *path,
                  void (*warn)(const char *text), struct message *error)
{
    struct assembler assembler = {
        {.context = &assembler, .instruction = add_statement, .warn = warn}, program, isa};

    *program = (struct program){0};
    if (!assembly_read(&assembler.assembly, path, error))
        return false;
    program->name = assembler.assembly.name;
    if (program->count == 0)
        return fail(error, "%s holds no instruction", program->name);
    return assembler.assembly.ended || add_statement(&assembler, "s_endpgm", 0, error);
}

void program_free(struct program *program)
{
    for (size_t i = 0; i < program->count; i++)
        free(program->statement[i].text);
    free(program->statement);
}
