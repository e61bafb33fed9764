#include "cosim/core_engine.h"

#include "base/console.h"

bool core_engine_open(struct core_engine *engine, const struct mfmasim_isa *isa,
                      enum core_sides sides, const char *rtl_folder, const char *wave,
                      struct message *error)
{
    const bool with_model = sides != CORE_RTL;
    struct builder *builder = &engine->builder;

    builder->announce = announce_build;
    if (sides != CORE_C &&
        !(core_builder_open(builder, rtl_folder, error) &&
          (wave ? core_recorder_open(&engine->recorder, builder, isa, wave, with_model, error)
                : (engine->device = core_rtl_start(builder, isa->arch, error)) != NULL)))
        return false;
    rig_open(&engine->rig, isa, with_model, wave ? engine->recorder.device : engine->device);
    return true;
}

void core_engine_close(struct core_engine *engine)
{
    rig_close(&engine->rig);
    if (engine->device)
        engine->device->destroy(engine->device);
    builder_close(&engine->builder);
}
