/* A liberty file. */
#include "explore/synth/liberty.h"
#include "harness.h"

bool harness_parse(const struct input *input, struct message *error)
{
    struct liberty liberty = {0};
    const bool ok = liberty_read(&liberty, input->path, error);

    if (ok)
        INSIST(liberty_find(&liberty, liberty.driver));
    liberty_free(&liberty);
    return ok;
}
