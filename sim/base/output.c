#include "base/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/claims.h"
#include "base/interrupt.h"
#include "base/memory.h"

static bool cannot_write(struct output *output, struct message *error)
{
    fail(error, "cannot write %s: %s", output->path, strerror(errno));
    output_discard(output);
    return false;
}

static FILE *open_draft(struct output *output)
{
    output->draft = text_of("%s.%ld.part", output->path, (long)getpid());
    interrupt_hold();
    interrupt_doom(output->draft);

    FILE *file = fopen(output->draft, "we");

    interrupt_release();
    return file;
}

bool output_open(struct output *output, const char *path, struct message *error)
{
    struct stat existing;

    if (!path || strcmp(path, "-") == 0) {
        *output = (struct output){.file = stdout, .path = text_of("standard output")};
        return true;
    }

    *output = (struct output){0};
    if (!claim_output(path, error))
        return false;

    /* Renaming over a link, a device or a pipe would replace it, not write to it. */
    const bool exists = stat(path, &existing) == 0;
    const bool is_stream = exists && (!S_ISREG(existing.st_mode) ||
                                      strncmp(path, "/dev/std", strlen("/dev/std")) == 0 ||
                                      strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0);
    char *resolved = is_stream ? NULL : realpath(path, NULL);

    *output = (struct output){.path = resolved ? resolved : text_of("%s", path)};
    output->file = is_stream ? fopen(path, "ae") : open_draft(output);
    if (output->file && exists && !is_stream)
        fchmod(fileno(output->file), existing.st_mode & 0777);
    return output->file || cannot_write(output, error);
}

bool output_check(const char *path, struct message *error)
{
    struct output trial;
    struct stat status;

    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        return true; /* a trial would end its reader's input */
    if (!output_open(&trial, path, error))
        return false;
    output_discard(&trial);
    return true;
}

bool output_flush(struct output *output, struct message *error)
{
    return !output->file || (fflush(output->file) == 0 && !ferror(output->file)) ||
           cannot_write(output, error);
}

bool output_commit(struct output *output, struct message *error)
{
    if (!output_flush(output, error))
        return false;
    if (output->draft && rename(output->draft, output->path) != 0)
        return cannot_write(output, error);
    output_discard(output); /* the draft is gone already */
    return true;
}

bool output_commit_all(struct output *outputs, size_t count, struct message *error)
{
    bool ok = true;

    for (size_t i = 0; ok && i < count; i++)
        ok = output_flush(&outputs[i], error);
    interrupt_hold();
    for (size_t i = 0; ok && i < count; i++)
        ok = output_commit(&outputs[i], error);
    interrupt_release();
    return ok;
}

void output_discard(struct output *output)
{
    if (output->file && output->file != stdout)
        fclose(output->file);
    if (output->draft)
        unlink(output->draft);
    interrupt_spare(output->draft);
    free(output->draft);
    free(output->path);
    *output = (struct output){0};
}

bool write_text_file(const char *folder, const char *name, const char *text, struct message *error)
{
    char *path = text_of("%s/%s", folder, name);
    struct output output;
    const bool opened = output_open(&output, path, error);

    free(path);
    if (opened)
        fputs(text, output.file);
    return opened && output_commit(&output, error);
}

bool write_embedded_files(const char *folder, const struct embedded_file *files,
                          struct message *error)
{
    for (; files->name; files++) {
        if (!write_text_file(folder, basename(files->name), files->text, error))
            return false;
    }
    return true;
}

bool path_ends_in(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');

    return dot && strcasecmp(dot, ending) == 0;
}

bool make_folders(const char *path, struct message *error)
{
    char *partial = text_of("%s/", path);
    bool ok = *path || fail(error, "the folder's name is empty");

    for (char *slash = strchr(partial + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            ok = fail(error, "cannot create the folder %s: %s", partial, strerror(errno));
        *slash = '/';
    }
    free(partial);
    return ok;
}
