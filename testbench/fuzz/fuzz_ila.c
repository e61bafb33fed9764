/* A logic analyser's CSV. If it starts with "--map ", the rest of that line is also the map. */
#include <string.h>

#include "harness.h"
#include "validate/check/capture.h"

bool harness_parse(const struct input *input, struct message *error)
{
    static const char option[] = "--map ";
    static const char *const names[] = {"cdna3.f16,block=2", "cdna3.f64"};
    struct capture_options options = {input->path, NULL, input->variant < 2 ? 1 : -1};
    const struct row_sink sink = {.take = harness_take_row};
    struct capture_findings findings;
    struct mfmasim_unit unit;

    input->text[strcspn(input->text, "\n")] = '\0';
    if (strncmp(input->text, option, strlen(option)) == 0)
        options.map = input->text + strlen(option);
    INSIST(unit_parse(names[input->variant % 2], &unit, error));
    return capture_read(&options, &unit, &sink, &findings, error);
}
