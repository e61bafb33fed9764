/* A matrix in a .npy file. */
#include "files/tensor/file.h"
#include "harness.h"

bool harness_parse(const struct input *input, struct message *error)
{
    return harness_tensor(npy_read, input, error);
}
