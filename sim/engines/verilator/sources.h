/* The RTL to simulate, held in memory so that what is digested is what gets built. */
#ifndef VERILATOR_SOURCES_H
#define VERILATOR_SOURCES_H

#include "base/cache.h"
#include "base/process.h"

struct sources {                 /* start from all zeros */
    struct strings names, texts; /* in the order of files.f; a name has no folder */
    struct digest digest;        /* of the names and the texts */
};

/* Adds the files that a list in `folder` names, by paths that start from `folder`. A NULL folder is
 * the built-in RTL. */
bool sources_add(struct sources *sources, const char *folder, const char *list_name,
                 struct message *error);

/* The whole of one file, for the caller to free; or NULL. */
char *source_read(const char *folder, const char *name, struct message *error);

void sources_add_text(struct sources *sources, const char *name, const char *text);

/* Drops those of our own modules that `top` has no use for. */
void sources_prune(struct sources *sources, const char *top);

/* Writes them, and the harness files, side by side into `folder`. */
bool sources_write(const struct sources *sources, const char *folder, struct message *error);

void sources_free(struct sources *sources);

#endif
