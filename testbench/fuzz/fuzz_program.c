/* The assembly of `run`. Every word that it gives must be a legal instruction. */
#include "files/assembly/program.h"
#include "harness.h"

bool harness_parse(const struct input *input, struct message *error)
{
    const struct mfmasim_isa *isa = harness_isa(input);
    struct program program;
    struct operation op;
    const bool ok = program_read(&program, isa, input->path, error);

    for (size_t i = 0; ok && i < program.count; i++)
        INSIST(encoding_decode(isa, program.statement[i].code, &op, error));
    program_free(&program);
    return ok;
}
