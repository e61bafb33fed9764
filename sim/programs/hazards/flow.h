/* A file's instructions, which may follow which, and what was found at each. */
#ifndef HAZARDS_FLOW_H
#define HAZARDS_FLOW_H

#include "files/assembly/assembly.h"
#include "programs/hazards/classify.h"

struct flow_node {
    struct meaning meaning;
    bool is_target;
    bool is_dead;   /* it follows a line that stops, and no branch leads here */
    bool is_waived; /* by its line */

    /* From paths_check. `worst.producer` is the index of a node. */
    struct hazard worst;
    bool has_waived_hazard, hides_matrix;
};

/* A node for each line of the assembly. */
struct flow {
    const struct assembly *assembly;
    const struct architecture *arch;
    struct flow_node *node;
    size_t matrix_instructions;
    unsigned waived_kinds; /* a bit for each hazard_kind */
};

/* The caller frees `node`, even after a failure. */
bool flow_build(struct flow *flow, struct assembly *assembly, const struct mfmasim_isa *isa,
                struct message *error);

/* Takes a list of rules' names and of lines, which in a code object are offsets. */
bool flow_waive(struct flow *flow, const char *list, struct message *error);

/* "line 3", "line 3 of x.s" or "offset 0x1a0", for a message about node `from`. */
struct message flow_place(const struct flow *flow, size_t node, size_t from);

/* Puts the node's file and line or offset in front of the message; returns false. */
bool flow_blame(const struct flow *flow, size_t node, struct message *error);

#endif
