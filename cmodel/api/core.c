/* The public calls on cores. */
#include <mfmasim.h>

#include <stdlib.h>

#include "timing/core.h"

mfmasim_status mfmasim_core_create(const mfmasim_isa *isa, mfmasim_core **core)
{
    *core = calloc(1, sizeof **core);
    if (!*core)
        return MFMASIM_NO_MEMORY;
    core_init(*core, isa);
    return MFMASIM_OK;
}

void mfmasim_core_destroy(mfmasim_core *core)
{
    free(core);
}

mfmasim_registers *mfmasim_core_registers(mfmasim_core *core)
{
    return &core->registers;
}

void mfmasim_core_step(mfmasim_core *core, mfmasim_core_pins *pins)
{
    core_settle(core, pins);
    core_clock(core, pins);
}

uint32_t mfmasim_core_issue128(mfmasim_core *core, const uint64_t words[2], uint32_t mode)
{
    const struct encoding code = encoding_of(words);
    mfmasim_core_pins pins = {.valid_i = true, .mode_i = mode};
    struct operation op;
    struct message unused;
    uint32_t clocks = 0;

    if (!encoding_decode(core->isa, code, &op, &unused) || (mode & ~MFMASIM_FP16_OVFL))
        return 0;
    for (int i = 0; i < (code.prefix ? 2 : 1); i++) {
        pins.word_i = words[i];
        for (pins.ready_o = false; !pins.ready_o; clocks++)
            mfmasim_core_step(core, &pins);
    }
    return clocks;
}
