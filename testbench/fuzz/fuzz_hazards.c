/* The assembly or listing of `hazards`, as far as the search along its paths. */
#include <stdlib.h>

#include "harness.h"
#include "programs/hazards/paths.h"

bool harness_parse(const struct input *input, struct message *error)
{
    const struct assembly_request request = {.path = input->path, .isa = harness_isa(input)};
    struct assembly assembly = {0};
    struct flow flow = {0};
    const bool ok = assembly_read(&assembly, &request, error) &&
                    (assembly.lines || fail(error, "no instruction")) &&
                    flow_build(&flow, &assembly, request.isa, error) && paths_check(&flow, error);

    free(flow.node);
    assembly_free(&assembly);
    return ok;
}
