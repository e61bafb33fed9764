#include "programs/cu/wave_program.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"

static bool refuse_branch(const struct assembly *assembly, const struct wave_statement *branch,
                          struct message *error)
{
    struct suggestion nearest = {.typed = operands_of(branch->text)};

    for (size_t i = 0; i < assembly->labels; i++)
        suggest(&nearest, assembly->label[i].name);
    fail(error, "there is no label '%s'%s", nearest.typed, nearest.text);
    return wave_statement_blame(branch, error);
}

bool wave_program_read(struct wave_program *program, const struct mfmasim_isa *isa,
                       const char *path, struct message *error)
{
    struct assembly *assembly = &program->assembly;

    *program = (struct wave_program){0};
    if (!program_assembly_read(assembly, &(struct assembly_request){.path = path, .isa = isa},
                               error) ||
        !assembly_link(assembly, error))
        return false;
    program->name = assembly->files.item[0];
    program->count = assembly->lines + 1;
    program->statement = allocate(program->count, sizeof *program->statement);
    for (size_t i = 0; i < program->count; i++) {
        const struct assembly_line last = {{.file = program->name}, .text = "s_endpgm"};
        const struct assembly_line *line = i < assembly->lines ? &assembly->line[i] : &last;
        struct wave_statement *statement = &program->statement[i];

        *statement = (struct wave_statement){
            .target = is_branch(line->text) ? line->target : 0, line->at, line->text};
        if (!program_line_parsed(cu_parse(isa, line->text, &statement->in, error), &line->at,
                                 error))
            return false;
        if (statement->in.opcode->form == FORM_BRANCH && line->target == NOWHERE)
            return refuse_branch(assembly, statement, error);
    }
    return true;
}

void wave_program_free(struct wave_program *program)
{
    free(program->statement);
    assembly_free(&program->assembly);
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
