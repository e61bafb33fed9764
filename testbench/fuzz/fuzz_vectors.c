/* A vector file, with and without --unit. */
#include "files/vectors.h"
#include "harness.h"

bool harness_parse(const struct input *input, struct message *error)
{
    struct row_sink sink = {.take = harness_take_row};
    struct mfmasim_unit unit;
    struct lines lines;

    if (input->variant == 0 && unit_parse("cdna3.f16", &unit, error))
        sink.unit = &unit;

    const bool ok = lines_open(&lines, input->path, error) && vectors_read(&lines, &sink, error);

    lines_close(&lines);
    return ok;
}
