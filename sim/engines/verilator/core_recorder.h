/* A waveform of a matrix core, with its GTKWave save file beside it. */
#ifndef VERILATOR_CORE_RECORDER_H
#define VERILATOR_CORE_RECORDER_H

#include "engines/verilator/core_rtl.h"
#include "engines/verilator/wave_files.h"

struct core_recorder {
    struct core_device *device; /* for the caller to drive; NULL while closed */
    struct wave_files files;
    const struct mfmasim_isa *isa;
    bool with_model;
};

/* `builder` comes from core_builder_open, and `path` ends in .fst or .vcd. */
bool core_recorder_open(struct core_recorder *recorder, const struct builder *builder,
                        const struct mfmasim_isa *isa, const char *path, bool with_model,
                        struct message *error);

/* Destroys the device and puts both files in place. Does nothing to a recorder that is closed. */
bool core_recorder_close(struct core_recorder *recorder, struct message *error);

#endif
