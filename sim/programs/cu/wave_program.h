/* The program that every wave runs, with its branches resolved. */
#ifndef CU_WAVE_PROGRAM_H
#define CU_WAVE_PROGRAM_H

#include "programs/cu/syntax.h"

struct wave_statement {
    struct cu_instruction in;
    size_t target; /* a branch's statement */
    uint32_t line; /* 0 for the last */
    char *text;
};

struct wave_program {
    const char *name;                 /* for messages */
    struct wave_statement *statement; /* the last is an s_endpgm that the file does not have */
    size_t count, capacity;
};

/* Warnings, with their file and line, go to `warn`. The caller frees it even on failure. */
bool wave_program_read(struct wave_program *program, const struct mfmasim_isa *isa,
                       const char *path, void (*warn)(const char *text), struct message *error);

void wave_program_free(struct wave_program *program);

/* Puts the file and line in front of the message, and the statement below it; returns false. */
bool wave_program_blame(const struct wave_program *program, const struct wave_statement *statement,
                        struct message *error);

#endif
