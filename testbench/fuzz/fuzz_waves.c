/* The assembly of `run --waves`. Every branch must stay inside the program. */
#include "harness.h"
#include "programs/cu/wave_program.h"

bool harness_parse(const struct input *input, struct message *error)
{
    const struct mfmasim_isa *isa = harness_isa(input);
    struct wave_program program = {0};
    const bool ok = wave_program_read(&program, isa, input->path, error);

    for (size_t i = 0; ok && i < program.count; i++)
        INSIST(program.statement[i].target < program.count);
    wave_program_free(&program);
    return ok;
}
