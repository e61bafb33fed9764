#include "programs/hazards/words.h"

struct range_text hazard_register(struct hazard hazard)
{
    return hazard.reg == HAZARD_EXEC ? (struct range_text){"exec"}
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
struct message hazard_mend(struct hazard hazard, const char *joint)
{
    const int rest = hazard_missing(hazard) - (LONGEST_NOP + 1);
    struct message mend;

    if (rest > 0)
        fail(&mend, "s_nop %d%ss_nop %d", LONGEST_NOP, joint, rest - 1);
    else
        fail(&mend, "s_nop %d", hazard_missing(hazard) - 1);
    return mend;
}
