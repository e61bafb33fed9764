/* A logic analyser's CSV, or a VCD. If it starts with "--map ", the rest of that line is also the
 * map. */
#include <string.h>

#include "harness.h"
#include "validate/check/capture.h"

bool harness_parse(const struct input *input, struct message *error)
{
    static const char option[] = "--map ";
    static const char *const names[] = {"cdna3.f16,block=2", "cdna3.f64"};
    char *map[2] = {0};
    const struct capture_options options = {input->path, map, input->variant < 2 ? 1 : -1};
    struct findings findings = {0};
    struct check check = {0};

    input->text[strcspn(input->text, "\n")] = '\0';
    if (strncmp(input->text, option, strlen(option)) == 0)
        map[0] = input->text + strlen(option);
    INSIST(unit_parse(names[input->variant % 2], &check.reference.unit, error));

    const bool ok = capture_check(&check, &options, &findings, error);

    check_close(&check);
    return ok;
}
