/* Programs for a matrix core, in LLVM's assembly. */
#ifndef FILES_PROGRAM_H
#define FILES_PROGRAM_H

#include "isa/operation.h"

enum { LONGEST_PROGRAM = 1 << 20 };

/* Takes a file's labels and instructions in order, without comments and harmless directives. */
struct assembly {
    void *context;
    void (*label)(void *context, const char *name, uint64_t line); /* may be NULL */

    /* A message left on success goes to `warn`. Either kind gets its file and line. */
    bool (*instruction)(void *context, const char *text, uint64_t line, struct message *message);
    void (*warn)(const char *text);
    bool ended; /* set it to leave the rest of the file unread */

    const char *name; /* the file's, for messages */
};

bool assembly_read(struct assembly *assembly, const char *path, struct message *error);

struct statement {
    uint64_t word;
    uint64_t line; /* 0 for the s_endpgm that a file may leave out */
    char *text;
};

struct program {
    const char *name; /* for messages */
    struct statement *statement;
    size_t count, capacity;
};

/* Reads up to the first s_endpgm, which is always the last statement. Warnings, with their file
 * and line, go to `warn`. The caller frees the program even on failure. */
bool program_read(struct program *program, const struct mfmasim_isa *isa, const char *path,
                  void (*warn)(const char *text), struct message *error);

void program_free(struct program *program);

#endif
