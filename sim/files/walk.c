#include "files/walk.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>

#include "files/capture_folder.h"
#include "files/vectors.h"

static bool read_file(const char *path, const struct row_sink *sink, struct message *error)
{
    return is_capture_file(basename(path)) ? capture_folder_read(path, sink, error)
                                           : vectors_read_file(path, sink, error);
}

static int by_name(const FTSENT **x, const FTSENT **y)
{
    return strcmp((*x)->fts_name, (*y)->fts_name);
}

static bool holds_rows(const FTSENT *entry)
{
    /* FNM_PERIOD leaves out what editors and macOS hide beside a file. */
    return (entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE) &&
           (fnmatch("*.vec", entry->fts_name, FNM_CASEFOLD | FNM_PERIOD) == 0 ||
            is_capture_file(entry->fts_name));
}

static bool read_folder(const char *path, const struct row_sink *sink, struct message *error)
{
    char *roots[] = {(char *)path, NULL};
    FTS *tree = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    bool ok = true, found = false;

    if (!tree)
        return fail(error, "cannot read %s: %s", path, strerror(errno));
    for (const FTSENT *entry; ok && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS) {
            ok = fail(error, "cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
        } else if (holds_rows(entry)) {
            found = true;
            ok = read_file(entry->fts_path, sink, error);
        } else if (entry->fts_info == FTS_F) {
            ok = capture_check_sibling(entry->fts_path, error);
        }
    }
    fts_close(tree);
    return ok && (found || fail(error, "%s holds no *.vec file and no capture folder", path));
}

bool walk_rows(const char *path, const struct row_sink *sink, struct message *error)
{
    struct stat status;

    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return read_folder(path, sink, error);
    return read_file(path, sink, error);
}
