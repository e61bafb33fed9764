/* A file's instructions, and which may follow which. */
#ifndef HAZARDS_FLOW_H
#define HAZARDS_FLOW_H

#include "programs/hazards/classify.h"
#include "programs/hazards/source.h"

#define NOWHERE SIZE_MAX

struct flow_node {
    struct meaning meaning;
    size_t target; /* of a branch, or NOWHERE */
    bool is_target;
};

/* A node for each line of the source. */
struct flow {
    const struct source *source;
    const struct architecture *arch;
    struct flow_node *node;
};

/* From the file, from `option`, or from both if they agree. `isa` starts from all zeros. */
bool flow_choose_isa(struct mfmasim_isa *isa, const struct source *source, const char *option,
                     struct message *error);

/* The caller frees `node`, even after a failure. */
bool flow_build(struct flow *flow, const struct source *source, const struct mfmasim_isa *isa,
                struct message *error);

#endif
