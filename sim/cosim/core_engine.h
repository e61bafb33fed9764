/* A rig with all that it needs: the RTL is built, started and recorded for it. */
#ifndef COSIM_CORE_ENGINE_H
#define COSIM_CORE_ENGINE_H

#include "cosim/rig.h"
#include "engines/verilator/core_recorder.h"

enum core_sides { CORE_LOCKSTEP, CORE_C, CORE_RTL, CORE_SIDES };

/* Start from all zeros. */
struct core_engine {
    struct rig rig;
    struct builder builder;
    struct core_recorder recorder; /* the caller closes it */
    struct core_device *device;    /* unless the recorder has one */
};

/* `rtl_folder` and `wave` may be NULL. Close the engine even after a failure. */
bool core_engine_open(struct core_engine *engine, const struct mfmasim_isa *isa,
                      enum core_sides sides, const char *rtl_folder, const char *wave,
                      struct message *error);

void core_engine_close(struct core_engine *engine);

#endif
