/* A register file. */
#include <stdlib.h>

#include "base/memory.h"
#include "files/registers.h"
#include "harness.h"

bool harness_parse(const struct input *input, struct message *error)
{
    struct register_file *file = allocate(1, sizeof *file);
    const bool ok = register_file_read(file, input->path, error);

    free(file);
    return ok;
}
