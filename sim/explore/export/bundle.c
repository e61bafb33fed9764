#include "explore/export/bundle.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cache.h"
#include "base/claims.h"
#include "base/interrupt.h"
#include "base/lines.h"
#include "base/output.h"

/* A line for each file written: its checksum, a blank and its name. */
static const char manifest_name[] = ".mfmasim-export";

enum { CHECKSUM_DIGITS = 32 };

void bundle_add(struct bundle *bundle, const char *name, const char *text)
{
    strings_add(&bundle->names, "%s", name);
    strings_add(&bundle->texts, "%s", text);
}

void bundle_add_stream(struct bundle *bundle, const char *name, struct text_stream *stream)
{
    char *text = text_end(stream);

    bundle_add(bundle, name, text);
    free(text);
}

void bundle_free(struct bundle *bundle)
{
    strings_free(&bundle->names);
    strings_free(&bundle->texts);
}

const char *bundle_text(const struct bundle *bundle, const char *name)
{
    for (size_t i = 0; i < bundle->names.count; i++) {
        if (strcmp(bundle->names.item[i], name) == 0)
            return bundle->texts.item[i];
    }
    return NULL;
}

static char *checksum_of(const char *text, size_t size)
{
    struct digest digest = {0};

    digest_add(&digest, text, size);
    return text_of("%016" PRIx64 "%016" PRIx64, (uint64_t)(digest.state >> 64),
                   (uint64_t)digest.state);
}

/* Anything but a readable, regular file counts as empty, which no exported file is. */
static char *checksum_of_file(const char *path, const struct stat *status)
{
    FILE *file = S_ISREG(status->st_mode) ? fopen(path, "re") : NULL;
    char *text = NULL;
    size_t capacity = 0;
    const ssize_t size = file ? getdelim(&text, &capacity, '\0', file) : 0;
    char *checksum = checksum_of(text, size > 0 ? (size_t)size : 0);

    if (file)
        fclose(file);
    free(text);
    return checksum;
}

/* A manifest is held as a bundle whose texts are checksums. */
static void manifest_of(const struct bundle *bundle, struct bundle *manifest)
{
    for (size_t i = 0; i < bundle->names.count; i++) {
        char *checksum = checksum_of(bundle->texts.item[i], strlen(bundle->texts.item[i]));

        bundle_add(manifest, bundle->names.item[i], checksum);
        free(checksum);
    }
}

static bool manifest_read(struct bundle *manifest, const char *folder, struct message *error)
{
    char *path = text_of("%s/%s", folder, manifest_name);
    struct lines lines;
    bool ok = true;

    if (access(path, F_OK) == 0) {
        claim_update(path, path);
        ok = lines_open(&lines, path, error);
        for (char *line; ok && (line = lines_next(&lines, error));) {
            const char *checksum = strsep(&line, " ");

            if (line && strlen(checksum) == CHECKSUM_DIGITS && !strchr(line, '/'))
                bundle_add(manifest, line, checksum);
        }
        ok = ok && !lines.failed;
        lines_close(&lines);
    }
    free(path);
    return ok;
}

static bool lists(const struct bundle *manifest, const char *name, const char *checksum)
{
    const char *listed = bundle_text(manifest, name);

    return listed && strcmp(listed, checksum) == 0;
}

/* Nothing is lost with a file that is just as the last export wrote it, or as this one will. */
static bool check_expendable(const struct strings *names, const char *folder,
                             const struct bundle *before, const struct bundle *after,
                             struct message *error)
{
    bool ok = true;

    for (size_t i = 0; ok && i < names->count; i++) {
        const char *name = names->item[i];
        char *path = text_of("%s/%s", folder, name);
        struct stat status;

        if (lstat(path, &status) == 0) {
            char *checksum = checksum_of_file(path, &status);

            if (!lists(before, name, checksum) && !lists(after, name, checksum))
                ok = fail(error, "%s %s, and would be lost; move it, or export to another folder",
                          path,
                          bundle_text(before, name) ? "has changed since it was exported"
                                                    : "is not from an export");
            free(checksum);
        }
        free(path);
    }
    return ok;
}

static bool open_in(struct output *output, const char *folder, const char *name,
                    struct message *error)
{
    char *path = text_of("%s/%s", folder, name);
    const bool ok = output_open(output, path, error);

    free(path);
    return ok;
}

/* One draft for each file, and a last one for the manifest. */
static bool write_drafts(struct output *drafts, const struct bundle *bundle,
                         const struct bundle *manifest, const char *folder, struct message *error)
{
    struct output *list = &drafts[bundle->names.count];

    if (!open_in(list, folder, manifest_name, error))
        return false;
    for (size_t i = 0; i < bundle->names.count; i++) {
        if (!open_in(&drafts[i], folder, bundle->names.item[i], error))
            return false;
        fputs(bundle->texts.item[i], drafts[i].file);
        if (!output_flush(&drafts[i], error))
            return false;
        fprintf(list->file, "%s %s\n", manifest->texts.item[i], manifest->names.item[i]);
    }
    return output_flush(list, error);
}

static bool remove_all(const struct strings *names, const char *folder, struct message *error)
{
    bool ok = true;

    for (size_t i = 0; ok && i < names->count; i++) {
        char *path = text_of("%s/%s", folder, names->item[i]);

        if (unlink(path) != 0 && errno != ENOENT)
            ok = fail(error, "cannot remove %s: %s", path, strerror(errno));
        free(path);
    }
    return ok;
}

/* The old files go only when all the new are on disk, and before any of those takes its name. So a
 * full disk leaves the old export, and a crash never leaves parts of two. */
bool bundle_write(const struct bundle *bundle, const char *folder, struct message *error)
{
    const size_t count = bundle->names.count;
    struct output *drafts = allocate(count + 1, sizeof *drafts);
    struct bundle before = {0}, after = {0};

    manifest_of(bundle, &after);

    bool ok = make_folders(folder, error) && manifest_read(&before, folder, error) &&
              check_expendable(&before.names, folder, &before, &after, error) &&
              check_expendable(&after.names, folder, &before, &after, error) &&
              write_drafts(drafts, bundle, &after, folder, error);

    interrupt_hold();
    ok = ok && remove_all(&before.names, folder, error);
    for (size_t i = count + 1; i-- > 0;) {
        ok = ok && output_commit(&drafts[i], error);
        output_discard(&drafts[i]);
    }
    interrupt_release();
    free(drafts);
    bundle_free(&before);
    bundle_free(&after);
    return ok;
}
