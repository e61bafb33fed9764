/* A waveform and the GTKWave save file beside it. Neither is in place until both are whole. */
#ifndef VERILATOR_WAVE_FILES_H
#define VERILATOR_WAVE_FILES_H

#include "base/output.h"
#include "engines/verilator/builder.h"

struct wave_files {
    struct output dump, view;
};

/* By the ending of the name; WAVE_NONE if that is neither .fst nor .vcd. */
enum wave_kind wave_kind_of(const char *path);

/* The command that shows a waveform, for the caller to free. */
char *viewer_command(const char *wave_path);

/* Returns the path that a device is to record to, or NULL. */
const char *wave_files_open(struct wave_files *files, const char *path, struct message *error);

bool wave_files_commit(struct wave_files *files, struct message *error);

void wave_files_discard(struct wave_files *files);

#endif
