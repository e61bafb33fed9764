#include "files/program.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/console.h"
#include "base/lines.h"
#include "base/memory.h"
#include "isa/assemble.h"
#include "isa/tokens.h"

struct reader {
    struct assembly *assembly;
    struct lines open[1 + DEEPEST_INCLUDE], *lines; /* the innermost */
    bool in_comment[1 + DEEPEST_INCLUDE];
};

struct message position_text(const struct position *at, const struct position *from)
{
    const bool same = strcmp(at->file, from->file) == 0;
    struct message words;

    fail(&words, "line %" PRIu64 "%s%s", at->line, same ? "" : " of ", same ? "" : at->file);
    return words;
}

static struct position position_of(const struct reader *reader)
{
    return (struct position){reader->lines->name, reader->lines->number, reader->open->number};
}

/* Blanks out C comments, which may span lines, and cuts off the line's own comment. */
static void drop_comments(bool *in_comment, char *line)
{
    for (; *line; line++) {
        const bool opens = !*in_comment && line[0] == '/' && line[1] == '*';
        const bool closes = *in_comment && line[0] == '*' && line[1] == '/';

        if (!*in_comment && starts_comment(line))
            break;
        if (opens || closes) {
            *in_comment = opens;
            *line++ = ' ';
        }
        if (*in_comment || closes)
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
            assembly->label(assembly->context, text, position_of(reader));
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

/* A relative name starts from the folder of the file that has the directive. */
static bool include(struct reader *reader, const char *quoted, struct message *error)
{
    struct strings *files = reader->assembly->files;
    const char *from = reader->lines->name, *slash = strrchr(from, '/');
    const int length = (int)strlen(quoted) - 2;

    if (length < 1 || *quoted != '"' || strchr(quoted + 1, '"') != quoted + length + 1)
        return fail(error, "expected .include \"FILE\"");
    if (reader->lines == &reader->open[DEEPEST_INCLUDE])
        return fail(error, "includes go more than %d deep; does a file include itself?",
                    DEEPEST_INCLUDE);
    if (files->count > MOST_INCLUDES)
        return fail(error, "more than the limit of %d includes", MOST_INCLUDES);
    strings_add(files, "%.*s%.*s", slash && quoted[1] != '/' ? (int)(slash + 1 - from) : 0, from,
                length, quoted + 1);

    const char *path = files->item[files->count - 1];

    if (!lines_open(reader->lines + 1, strcmp(path, "-") == 0 ? "./-" : path, error))
        return false;
    reader->lines++;
    return true;
}

static bool read_line(struct reader *reader, char *line, struct message *error)
{
    const struct assembly *assembly = reader->assembly;

    drop_comments(&reader->in_comment[reader->lines - reader->open], line);

    const char *text = take_labels(reader, trim(line));

    if (!*text)
        return true;
    if (strncasecmp(text, ".include", 8) == 0 && strchr(" \t\"", text[8]))
        return include(reader, text + 8 + strspn(text + 8, " \t"), error);
    if (*text == '.')
        return check_directive(text, error);
    error->text[0] = '\0';
    if (!assembly->instruction(assembly->context, text, position_of(reader), error))
        return false;
    if (error->text[0]) {
        lines_blame(reader->lines, error);
        console_warn("%s", error->text);
    }
    return true;
}

/* Reads the innermost file to its end, and closes it. */
static bool read_file(struct reader *reader, struct message *error)
{
    struct lines *lines = reader->lines;
    const bool *ended = &reader->assembly->ended;
    bool ok = true;

    for (char *line; ok && !*ended && (line = lines_next(lines, error));) {
        ok = read_line(reader, line, error) || lines_blame(lines, error);
        if (reader->lines != lines)
            ok = read_file(reader, error);
        reader->lines = lines;
    }
    ok = ok && !lines->failed &&
         (*ended || !reader->in_comment[lines - reader->open] ||
          fail(error, "%s ends inside a /* comment", lines->name));
    lines_close(lines);
    return ok;
}

bool assembly_read(struct assembly *assembly, const char *path, struct message *error)
{
    struct reader reader = {.assembly = assembly, .lines = reader.open};

    if (!lines_open(reader.lines, path, error))
        return false;
    strings_add(assembly->files, "%s", reader.lines->name);
    return read_file(&reader, error);
}

struct assembler {
    struct assembly assembly;
    struct program *program;
    const struct mfmasim_isa *isa;
};

static bool add_statement(void *context, const char *text, struct position at,
                          struct message *message)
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
    program->statement[program->count++] = (struct statement){word, at, text_of("%s", text)};
    return true;
}

bool program_read(struct program *program, const struct mfmasim_isa *isa, const char *path,
                  struct message *error)
{
    struct assembler assembler = {
        {.context = &assembler, .instruction = add_statement, .files = &program->files},
        program,
        isa};

    *program = (struct program){0};
    if (!assembly_read(&assembler.assembly, path, error))
        return false;
    program->name = program->files.item[0];
    if (program->count == 0)
        return fail(error, "%s holds no instruction", program->name);
    return assembler.assembly.ended ||
           add_statement(&assembler, "s_endpgm", (struct position){.file = program->name}, error);
}

void program_free(struct program *program)
{
    for (size_t i = 0; i < program->count; i++)
        free(program->statement[i].text);
    free(program->statement);
    strings_free(&program->files);
}
