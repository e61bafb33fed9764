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
