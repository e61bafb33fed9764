/* A matrix in a safetensors file, by name or as the only one. */
#include "files/tensor/file.h"
#include "harness.h"

static bool read_safetensors(struct tensor *tensor, const char *path,
                             const struct tensor_hints *hints, struct message *error)
{
    return safetensors_read(tensor, path, hints->rows ? "w" : NULL, hints, error);
}

bool harness_parse(const struct input *input, struct message *error)
{
    return harness_tensor(read_safetensors, input, error);
}
