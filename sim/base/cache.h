/* Files that are slow to make, kept under a digest of all that went into them. Threads and
 * processes may share the cache: an entry appears whole, and only one of them makes it. */
#ifndef BASE_CACHE_H
#define BASE_CACHE_H

#include <stddef.h>

#include "arith/term.h"
#include "tables/message.h"

/* 128-bit FNV-1a. Start from all zeros. */
struct digest {
    uint128 state;
};

void digest_add(struct digest *digest, const void *bytes, size_t size);
void digest_add_text(struct digest *digest, const char *text);

/* $MFMASIM_CACHE, $XDG_CACHE_HOME/mfmasim or ~/.cache/mfmasim, created if need be. Returns its
 * absolute path for the caller to free, or NULL. */
char *cache_open(struct message *error);

/* Leaves a file named "product" in the empty `folder`. */
typedef bool cache_maker(void *context, const char *folder, struct message *error);

/* The path of the entry, made now if it is missing or does not match the checksum beside it, for
 * the caller to free; or NULL. */
char *cache_get(const char *cache, struct digest digest, const char *suffix, cache_maker *make,
                void *context, struct message *error);

/* Lends `work` an empty folder, and removes it afterwards. The digest names the folder, so that
 * the same work tidies up after one that was killed. */
bool cache_lend(const char *cache, struct digest digest, cache_maker *work, void *context,
                struct message *error);

#endif
