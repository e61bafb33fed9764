/* Register files: a register a line, as its name, a colon and 64 hex words, lane 0 first. */
#ifndef FILES_REGISTERS_H
#define FILES_REGISTERS_H

#include <mfmasim.h>
#include <stdio.h>

#include "isa/operation.h"

struct register_file {
    mfmasim_registers registers;
    bool named[REGISTERS]; /* those that the file has */
};

/* `file` is zeroed. */
bool register_file_read(struct register_file *file, const char *path, struct message *error);

void register_file_write(const struct register_file *file, FILE *stream);

#endif
