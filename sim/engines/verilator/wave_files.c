#include "engines/verilator/wave_files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"

enum wave_kind wave_kind_of(const char *path)
{
    return path_ends_in(path, ".fst")   ? WAVE_FST
           : path_ends_in(path, ".vcd") ? WAVE_VCD
                                        : WAVE_NONE;
}

static char *save_file_path(const char *wave_path)
{
    return text_of("%.*s.gtkw", (int)(strrchr(wave_path, '.') - wave_path), wave_path);
}

char *viewer_command(const char *wave_path)
{
    char *view_path = save_file_path(wave_path);
    struct text_stream command;

    fputs("gtkwave", text_begin(&command));
    shell_write(command.file, NULL, wave_path);
    shell_write(command.file, NULL, view_path);
    free(view_path);
    return text_end(&command);
}

const char *wave_files_open(struct wave_files *files, const char *path, struct message *error)
{
    char *view_path = save_file_path(path);

    *files = (struct wave_files){0};

    const bool ok = output_open(&files->dump, path, error) &&
                    (files->dump.draft || wave_kind_of(path) != WAVE_FST ||
                     fail(error, "%s: FST needs a regular file; use .vcd", path)) &&
                    output_open(&files->view, view_path, error);

    free(view_path);
    if (!ok) {
        wave_files_discard(files);
        return NULL;
    }
    return files->dump.draft ? files->dump.draft : path;
}

/* A device empties a waveform that it could not write in full. */
static bool is_recorded(const struct output *dump, struct message *error)
{
    struct stat status;

    return !dump->draft || (stat(dump->draft, &status) == 0 && status.st_size > 0) ||
           fail(error, "cannot write %s: no room on its disk, or in /tmp", dump->path);
}

bool wave_files_commit(struct wave_files *files, struct message *error)
{
    const bool ok = output_flush(&files->dump, error) && is_recorded(&files->dump, error) &&
                    output_flush(&files->view, error) && output_commit(&files->dump, error) &&
                    output_commit(&files->view, error);

    wave_files_discard(files);
    return ok;
}

void wave_files_discard(struct wave_files *files)
{
    output_discard(&files->dump);
    output_discard(&files->view);
}
