/* The program that every wave runs, with its branches resolved. */
#ifndef CU_WAVE_PROGRAM_H
#define CU_WAVE_PROGRAM_H

#include "files/assembly/program.h"
#include "programs/cu/syntax.h"

struct wave_statement {
    struct cu_instruction in;
    size_t target; /* a branch's statement */
    struct position at;
    const char *text;
};

struct wave_program {
    const char *name; /* for messages */
    struct assembly assembly;
    struct wave_statement *statement; /* the last is an s_endpgm that the file does not have */
    size_t count;
};

/*  The caller frees it even on failure. */
bool wave_program_read(struct wave_program *program, const struct mfmasim_isa *isa,
                       const char *path, struct message *error);

void wave_program_free(struct wave_program *program);

/* Puts the file and line in front of the message, and the statement below it; returns false. */
bool wave_statement_blame(const struct wave_statement *statement, struct message *error);

#endif
