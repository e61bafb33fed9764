#include "programs/cu/counters.h"

#include <inttypes.h>

#include "isa/tokens.h"

/* The highest count on which the instruction can issue. */
static int count_allowed(const struct cu_instruction *in, enum counter counter)
{
    if (in->opcode->form == FORM_WAITCNT)
        return in->at_most[counter];
    if (in->op.kind == OP_END)
        return 0;
    return counter_limit(counter) - (cu_is_access(in) && counter_of(in) == counter);
}

bool counter_holds(const struct wave_counters *counters, enum counter counter,
                   const struct cu_instruction *in, uint64_t clock)
{
    const struct accesses *accesses = &counters->accesses[counter];
    const uint64_t allowed = (uint64_t)count_allowed(in, counter);

    return accesses->issued > allowed &&
           accesses->complete_at[(accesses->issued - allowed - 1) % ACCESS_RING] > clock;
}

void counters_note_access(struct wave_counters *counters, const struct wave_statement *access,
                          uint64_t complete_at)
{
    const struct cu_instruction *in = &access->in;
    const enum counter counter = counter_of(in);
    struct accesses *accesses = &counters->accesses[counter];

    accesses->complete_at[accesses->issued++ % ACCESS_RING] = complete_at;
    for (int i = 0; i < in->op.d.count; i++)
        counters->load[in->op.d.first + i] =
            (struct last_load){accesses->issued, counter, &access->at};
}

void counters_note_waitcnt(struct wave_counters *counters, const struct cu_instruction *in)
{
    for (enum counter counter = VMCNT; counter < COUNTERS; counter++) {
        struct accesses *accesses = &counters->accesses[counter];
        const uint64_t left = (uint64_t)in->at_most[counter];

        if (in->at_most[counter] < counter_limit(counter) &&
            accesses->issued > accesses->awaited + left)
            accesses->awaited = accesses->issued - left;
    }
}

bool counters_allow(const struct wave_counters *counters, const struct wave_statement *statement,
                    struct message *error)
{
    const struct cu_instruction *in = &statement->in;
    const struct range *const ranges[] = {&in->op.a, &in->op.b, &in->op.c, &in->op.index,
                                          &in->op.d};

    for (size_t i = 0; i < sizeof ranges / sizeof ranges[0]; i++) {
        const bool writes = ranges[i] == &in->op.d;

        for (int reg = ranges[i]->first; reg < ranges[i]->first + ranges[i]->count; reg++) {
            const struct last_load *load = &counters->load[reg];
            const struct accesses *accesses = &counters->accesses[load->counter];
            const uint64_t later = accesses->issued - load->number,
                           most = (uint64_t)counter_limit(load->counter) - 1;

            if (load->number > accesses->awaited &&
                !(writes && cu_is_access(in) && counter_of(in) == load->counter))
                return fail(
                    error,
                    "%s is %s before an s_waitcnt covers its load on %s; add s_waitcnt %s(%" PRIu64
                    ")",
                    range_text((struct range){reg, 1}).text, writes ? "written" : "read",
                    position_text(load->at, &statement->at).text, counter_name(load->counter),
                    later < most ? later : most);
        }
    }
    return true;
}
