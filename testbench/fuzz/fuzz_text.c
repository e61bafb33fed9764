/* A matrix in CSV or plain text. */
#include "files/tensor/file.h"
#include "harness.h"

static bool read_text(struct tensor *tensor, const char *path, const struct tensor_hints *hints,
                      struct message *error)
{
    (void)hints;
    return text_read(tensor, path, error);
}

bool harness_parse(const struct input *input, struct message *error)
{
    return harness_tensor(read_text, input, error);
}
