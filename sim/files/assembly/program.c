#include "files/assembly/program.h"

#include <stdlib.h>

#include "base/console.h"
#include "base/memory.h"
#include "isa/assemble.h"

static bool refuse_length(const struct assembly *assembly, struct message *error)
{
    fail(error, "more than the limit of %d instructions", LONGEST_PROGRAM);
    return position_blame(&assembly->line[LONGEST_PROGRAM].at, error);
}

bool program_assembly_read(struct assembly *assembly, const struct assembly_request *request,
                           struct message *error)
{
    if (!assembly_read(assembly, request, error))
        return false;
    if (assembly->lines > LONGEST_PROGRAM + (size_t)request->is_straight) /* for its s_endpgm */
        return refuse_length(assembly, error);
    return assembly->lines || fail(error, "%s holds no instruction", assembly->files.item[0]);
}

bool program_line_parsed(bool ok, const struct position *at, struct message *message)
{
    if (message->text[0])
        position_blame(at, message);
    if (ok && message->text[0])
        console_warn("%s", message->text);
    return ok;
}

bool program_read(struct program *program, const struct mfmasim_isa *isa, const char *path,
                  struct message *error)
{
    const uint64_t end = operation_encode(isa, &(struct operation){.kind = OP_END});
    const struct assembly *assembly = &program->assembly;

    *program = (struct program){0};
    if (!program_assembly_read(&program->assembly,
                               &(struct assembly_request){path, isa, .is_straight = true}, error))
        return false;
    program->name = assembly->files.item[0];
    program->statement = allocate(assembly->lines + 1, sizeof *program->statement);
    for (size_t i = 0; i < assembly->lines; i++) {
        const struct assembly_line *line = &assembly->line[i];
        struct statement *statement = &program->statement[program->count++];

        *statement = (struct statement){{0}, line->at, line->text};
        if (!program_line_parsed(assemble(isa, line->text, &statement->code, error), &line->at,
                                 error))
            return false;
        if (statement->code.word == end)
            return true;
    }
    if (assembly->lines > LONGEST_PROGRAM)
        return refuse_length(assembly, error);
    program->statement[program->count++] =
        (struct statement){{.word = end}, {.file = program->name}, "s_endpgm"};
    return true;
}

void program_free(struct program *program)
{
    free(program->statement);
    assembly_free(&program->assembly);
}
