#include "engines/verilator/core_recorder.h"

#include "waves/core_save_file.h"

bool core_recorder_open(struct core_recorder *recorder, const struct builder *builder,
                        const struct mfmasim_isa *isa, const char *path, bool with_model,
                        struct message *error)
{
    *recorder = (struct core_recorder){.isa = isa, .with_model = with_model};

    const char *draft = wave_files_open(&recorder->files, path, error);
    core_device_constructor *construct =
        draft ? core_rtl_load(builder, isa->arch, wave_kind_of(path), error) : NULL;

    if (!construct) {
        wave_files_discard(&recorder->files);
        return false;
    }
    recorder->device = construct(draft, 0);
    return true;
}

bool core_recorder_close(struct core_recorder *recorder, struct message *error)
{
    if (!recorder->device)
        return true;

    recorder->device->destroy(recorder->device);
    recorder->device = NULL;
    core_save_file_write(recorder->files.view.file, recorder->isa, recorder->with_model);
    return wave_files_commit(&recorder->files, error);
}
