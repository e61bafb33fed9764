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
    const char *format; /* the unit is ARCH.format */
};

enum { INSTRUCTION_ROWS = 73 };

extern const struct instruction_row instruction_rows[];

#endif
