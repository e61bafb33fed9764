/* The assembly or listing of `hazards`, as far as the search along its paths. */
#include <stdlib.h>

#include "base/memory.h"
#include "harness.h"
#include "programs/hazards/paths.h"

static bool check_source(const struct source *source, const struct mfmasim_isa *isa,
                         struct message *error)
{
    struct hazard *worst = allocate(source->lines, sizeof *worst);
    struct flow flow = {0};
    const bool ok = flow_build(&flow, source, isa, error) && paths_check(&flow, worst, error);

    free(flow.node);
    free(worst);
    return ok;
}

bool harness_parse(const struct input *input, struct message *error)
{
    const struct mfmasim_isa *isa = harness_isa(input);
    struct source source;
    const bool ok = source_read(&source, input->path, error) &&
                    (source.lines || fail(error, "no instruction")) &&
                    check_source(&source, isa, error);

    source_free(&source);
    return ok;
}
