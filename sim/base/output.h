/* An output file that appears whole or not at all. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include <stdio.h>

#include "base/embedded.h"
#include "tables/message.h"

struct output {
    FILE *file;
    char *path;
    char *draft; /* where the bytes go until output_commit; NULL for a stream or a device */
};

/* NULL and "-" are standard output. It refuses a file that the command reads. */
bool output_open(struct output *output, const char *path, struct message *error);

/* Finds a bad path before a long run. */
bool output_check(const char *path, struct message *error);

/* Both close it, and accept one that is all zeros. */
bool output_commit(struct output *output, struct message *error);
void output_discard(struct output *output);

/* Finds a full disk before anything is replaced, and then discards the output. */
bool output_flush(struct output *output, struct message *error);

/* For files that belong together: none is replaced unless all could be written. */
bool output_commit_all(struct output *outputs, size_t count, struct message *error);

bool write_text_file(const char *folder, const char *name, const char *text, struct message *error);

/* Side by side, whatever folders their names have. */
bool write_embedded_files(const char *folder, const struct embedded_file *files,
                          struct message *error);

/* Whether the name has an ending such as ".svg", in any letter case. */
bool path_ends_in(const char *path, const char *ending);

/* Like mkdir -p. */
bool make_folders(const char *path, struct message *error);

#endif
