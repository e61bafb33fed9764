/* Programs for a matrix core, in LLVM's assembly. */
#ifndef ASSEMBLY_PROGRAM_H
#define ASSEMBLY_PROGRAM_H

#include "files/assembly/assembly.h"
#include "isa/operation.h"

enum { LONGEST_PROGRAM = 1 << 20 };

struct statement {
    struct encoding code;
    struct position at;
    const char *text;
};

struct program {
    const char *name; /* for messages */
    struct assembly assembly;
    struct statement *statement;
    size_t count;
};

/* Reads up to the first s_endpgm, which is always the last statement. The caller frees the program
 * even on failure. */
bool program_read(struct program *program, const struct mfmasim_isa *isa, const char *path,
                  struct message *error);

void program_free(struct program *program);

/* For any program that is to run: reads it, and refuses one that is empty or too long. */
bool program_assembly_read(struct assembly *assembly, const struct assembly_request *request,
                           struct message *error);

/* Takes the outcome of parsing a line. A message left on success is a warning. */
bool program_line_parsed(bool ok, const struct position *at, struct message *message);

#endif
