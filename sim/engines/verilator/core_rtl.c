#include "engines/verilator/core_rtl.h"

#include <stdlib.h>

#include "base/memory.h"

bool core_builder_open(struct builder *builder, const char *rtl_folder, struct message *error)
{
    return builder_open(builder, rtl_folder, error) &&
           sources_add(&builder->sources, rtl_folder, "core/files.f", error);
}

core_device_constructor *core_rtl_load(const struct builder *builder,
                                       const struct architecture *arch, enum wave_kind wave,
                                       struct message *error)
{
    char *title = text_of("the RTL of the %s core%s", arch->name, wave ? ", with waveforms" : "");
    struct design design = {title, "mfma_core_harness", "core_device.cpp", {0}, wave, true};
    core_device_constructor *construct;

    /* The router's loops stay loops, which is half of the core's code less to compile. */
    strings_add_words(&design.options, "-DMFMA_CORE_TRACE mfma_core.vlt --unroll-stmts 1000");
    strings_add(&design.options, "-GArch=%d", arch->number);
    *(void **)&construct = builder_load(builder, &design, error);
    strings_free(&design.options);
    free(title);
    return construct;
}

struct core_device *core_rtl_start(const struct builder *builder, const struct architecture *arch,
                                   struct message *error)
{
    core_device_constructor *construct = core_rtl_load(builder, arch, WAVE_NONE, error);

    return construct ? construct(NULL, 0) : NULL;
}
