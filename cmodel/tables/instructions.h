/* The one table of matrix instructions. tables/isa.c derives the rest, and `./dev tables` writes
 * the RTL's decoder table and the manual's from it. */
#ifndef TABLES_INSTRUCTIONS_H
#define TABLES_INSTRUCTIONS_H

#include "tables/architecture.h"

struct instruction_row {
    unsigned architectures;
    int opcode;
    const char *mnemonic;
    int size, k, blocks;
    const char *format; /* as the mnemonic has it. A scaled row follows its unscaled one */
};

enum { INSTRUCTION_ROWS = 97 };

extern const struct instruction_row instruction_rows[];

#endif
