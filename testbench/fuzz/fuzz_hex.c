/* A matrix in a $readmemh image. */
#include "files/tensor/file.h"
#include "harness.h"

bool harness_parse(const struct input *input, struct message *error)
{
    return harness_tensor(hex_read, input, error);
}
