/* A matrix in CSV or plain text. */
#include "files/tensor/file.h"
#include "harness.h"

bool harness_parse(const struct input *input, struct message *error)
{
    return harness_tensor(text_read, input, error);
}
