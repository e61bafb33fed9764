/* Programs for a matrix core, in LLVM's assembly. */
#ifndef FILES_PROGRAM_H
#define FILES_PROGRAM_H

#include "base/process.h"
#include "isa/operation.h"

enum { LONGEST_PROGRAM = 1 << 20, DEEPEST_INCLUDE = 16, MOST_INCLUDES = 4096 };

struct position {
    const char *file;
    uint64_t line;      /* 0 for the s_endpgm that a program may leave out */
    uint64_t main_line; /* in the program's own file: the same, or that of an .include */
};

/* "line 3", or "line 3 of x.s" if that is not the file of the message, which is about `from`. */
struct message position_text(const struct position *at, const struct position *from);

/* Takes a file's labels and instructions in order, without comments and harmless directives, and
 * with those of each .include in its place. */
struct assembly {
    void *context;
    void (*label)(void *context, const char *name, struct position at); /* may be NULL */

    /* A message left on success is a warning. Either kind gets its file and line. */
    bool (*instruction)(void *context, const char *text, struct position at,
                        struct message *message);
    bool ended; /* set it to leave the rest of the file unread */

    struct strings *files; /* gets the names that positions point to, the program's own first */
};

bool assembly_read(struct assembly *assembly, const char *path, struct message *error);

struct statement {
    uint64_t word;
    struct position at;
    char *text;
};

struct program {
    const char *name; /* for messages; the first of `files` */
    struct strings files;
    struct statement *statement;
    size_t count, capacity;
};

/* Reads up to the first s_endpgm, which is always the last statement. The caller frees the program
 * even on failure. */
bool program_read(struct program *program, const struct mfmasim_isa *isa, const char *path,
                  struct message *error);

void program_free(struct program *program);

#endif
