#include "programs/hazards/words.h"

const char *const hazard_kind_names[HAZARD_KINDS] = {"read-result",   "overwrite-result",
                                                     "overlap-c",     "overwrite-c",
                                                     "fresh-operand", "exec",
                                                     "f64",           "dot",
                                                     "store"};

struct phrase hazard_register(struct hazard hazard)
{
    return hazard.reg == HAZARD_EXEC ? (struct phrase){"exec"}
                                     : range_text((struct range){hazard.reg, 1});
}

struct message hazard_cause(struct hazard hazard, const char *producer)
{
    const int missing = hazard_missing(hazard);
    struct message cause;

    if (hazard.reg < 0)
        fail(&cause, "issues too soon after %s%s", producer,
             hazard.reg == HAZARD_EXEC ? " writes exec" : "");
    else
        fail(&cause, "%s %s too soon after %s %s it", hazard.consumer_writes ? "writes" : "reads",
             hazard_register(hazard).text, producer, hazard.producer_writes ? "writes" : "reads");
    append_text(cause.text, sizeof cause.text, ": %d wait state%s missing of %d", missing,
                missing == 1 ? "" : "s", hazard.needed);
    return cause;
}

/* Two s_nops span the longest wait. */
struct phrase hazard_mend(struct hazard hazard, const char *joint)
{
    const int rest = hazard_missing(hazard) - (LONGEST_NOP + 1);

    return rest > 0 ? phrase_of("s_nop %d%ss_nop %d", LONGEST_NOP, joint, rest - 1)
                    : phrase_of("s_nop %d", hazard_missing(hazard) - 1);
}
