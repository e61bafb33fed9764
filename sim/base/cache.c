#include "base/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/output.h"

void digest_add(struct digest *digest, const void *bytes, size_t size)
{
    const uint128 prime = ((uint128)1 << 88) + 0x13b;
    const uint128 basis = (uint128)0x6c62272e07bb0142 << 64 | 0x62b821756295c58d;
    uint128 state = digest->state ^ basis;

    /* The size goes in too, so that no two lists of pieces run together into the same bytes. */
    state = (state ^ size) * prime;
    for (size_t i = 0; i < size; i++)
        state = (state ^ ((const unsigned char *)bytes)[i]) * prime;
    digest->state = state;
}

void digest_add_text(struct digest *digest, const char *text)
{
    digest_add(digest, text, strlen(text));
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);

    return value && *value ? value : NULL;
}

char *cache_open(struct message *error)
{
    const char *own = setting("MFMASIM_CACHE"), *xdg = setting("XDG_CACHE_HOME");
    const char *home = setting("HOME");

    if (!own && !xdg && !home) {
        fail(error, "no place for the cache: set MFMASIM_CACHE to a folder");
        return NULL;
    }

    char *path = own   ? text_of("%s", own)
                 : xdg ? text_of("%s/mfmasim", xdg)
                       : text_of("%s/.cache/mfmasim", home);
    char *absolute = NULL;

    if (make_folders(path, error) && !(absolute = realpath(path, NULL)))
        fail(error, "%s: %s", path, strerror(errno));
    if (!absolute)
        fail_at(error, "cannot use the cache (MFMASIM_CACHE moves it): ");
    free(path);
    return absolute;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

/* A word at a time, as an entry may have 60 MB. Each step is one-to-one, so damage within one word
 * always changes the sum. Returns the text of the entry's .sum file, or NULL. */
static char *checksum(const char *path)
{
    FILE *file = fopen(path, "re");
    uint64_t words[4096], sum = 0, size = 0;

    if (!file)
        return NULL;
    for (size_t got = sizeof words; got == sizeof words; size += got) {
        got = fread(words, 1, sizeof words, file);
        memset((char *)words + got, 0, sizeof words - got);
        for (size_t i = 0; i * sizeof *words < got; i++)
            sum = ((sum << 29 | sum >> 35) ^ words[i]) * 0x9e3779b97f4a7c15;
    }

    char *text = ferror(file) ? NULL : text_of("%016" PRIx64 " %" PRIu64 "\n", sum, size);

    fclose(file);
    return text;
}

static bool is_intact(const char *path)
{
    char *sum_path = text_of("%s.sum", path), kept[64];
    FILE *file = fopen(sum_path, "re");
    char *sum = file && fgets(kept, sizeof kept, file) ? checksum(path) : NULL;
    const bool intact = sum && strcmp(sum, kept) == 0;

    if (file)
        fclose(file);
    free(sum);
    free(sum_path);
    return intact;
}

/* The sum goes first, so that an entry is never there without one. */
static bool keep(const char *folder, const char *path, struct message *error)
{
    char *product = text_of("%s/product", folder), *draft = text_of("%s/product.sum", folder);
    char *sum_path = text_of("%s.sum", path), *sum = checksum(product);
    FILE *file = sum ? fopen(draft, "we") : NULL;

    if (file)
        fputs(sum, file);

    const bool ok =
        (file && fclose(file) == 0 && rename(draft, sum_path) == 0 && rename(product, path) == 0) ||
        fail(error, "cannot write %s: %s", path, strerror(errno));

    free(product);
    free(draft);
    free(sum_path);
    free(sum);
    return ok;
}

/* Runs `work` in an empty folder, under a lock. An entry that is to be kept is made only if nobody
 * has made it meanwhile. */
static bool work_alone(const char *path, bool keeps, cache_maker *work, void *context,
                       struct message *error)
{
    char *lock_path = text_of("%s.lock", path), *folder = text_of("%s.build", path);
    const int lock = open(lock_path, O_CREAT | O_RDWR | O_CLOEXEC, 0666);
    bool ok = (lock >= 0 && flock(lock, LOCK_EX) == 0) ||
              fail(error, "cannot use the cache (MFMASIM_CACHE moves it): %s: %s", lock_path,
                   strerror(errno));

    if (ok && !(keeps && is_intact(path))) {
        remove_folder(folder); /* what a killed build left, whose compiler may still run in it */
        ok = (mkdir(folder, 0777) == 0 ||
              fail(error, "cannot create the folder %s: %s", folder, strerror(errno))) &&
             work(context, folder, error) && (!keeps || keep(folder, path, error));
        remove_folder(folder);
    }
    if (ok && keeps)
        unlink(lock_path); /* whoever comes later finds the entry first */
    if (lock >= 0)
        close(lock);
    free(lock_path);
    free(folder);
    return ok;
}

static char *entry_path(const char *cache, struct digest digest, const char *suffix)
{
    return text_of("%s/%016" PRIx64 "%016" PRIx64 "%s", cache, (uint64_t)(digest.state >> 64),
                   (uint64_t)digest.state, suffix);
}

char *cache_get(const char *cache, struct digest digest, const char *suffix, cache_maker *make,
                void *context, struct message *error)
{
    char *path = entry_path(cache, digest, suffix);

    if (is_intact(path) || work_alone(path, true, make, context, error))
        return path;
    free(path);
    return NULL;
}

bool cache_lend(const char *cache, struct digest digest, cache_maker *work, void *context,
                struct message *error)
{
    char *path = entry_path(cache, digest, "");
    const bool ok = work_alone(path, false, work, context, error);

    free(path);
    return ok;
}
