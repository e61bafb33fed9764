/* The matrix instructions of one architecture. */
#ifndef TABLES_ISA_H
#define TABLES_ISA_H

#include "tables/instructions.h"
#include "tables/unit.h"

extern const char *const matrix_class_names[MATRIX_CLASSES];

enum {
    LANES = 64,
    DOT_UNITS = 32,  /* of each format */
    PASS_CLOCKS = 4, /* also the clocks of a wait state */
    MNEMONIC_SIZE = 40,
};

/* Each of `blocks` independent products computes D (size x size) = A (size x k) * B (k x size) + C.
 */
struct instruction {
    const char *mnemonic;
    int opcode;
    int size, k, blocks;
    const struct mfmasim_unit *unit;
    int format; /* the index of `unit` in its isa */

    /* All that follows is derived. */
    enum matrix_class matrix_class;
    bool sparse;   /* A holds k / 2 values a row */
    bool has_cbsz; /* and ABID; on a sparse form they choose the index set */
    bool has_blgp, has_neg;
    int regs_a, regs_b, regs_c;
    int products;       /* of one result */
    int steps;          /* blocks of the unit that those take */
    int cycles;         /* the issue interval */
    int vector_blocked; /* the first clocks of those, in which no vector instruction issues */
};

/* It points into itself, so it cannot be copied. */
struct mfmasim_isa {
    const struct architecture *arch;
    int instructions, formats;
    struct instruction instruction[INSTRUCTION_ROWS];
    struct mfmasim_unit unit[MAX_FORMATS];
    struct mfmasim_unit saturating[MAX_FORMATS]; /* the same under MODE.FP16_OVFL */
};

/* `name` is an architecture, a device or a compiler target, in any letter case. */
bool isa_init(struct mfmasim_isa *isa, const char *name, struct message *error);

/* NULL if there is none. */
const struct instruction *isa_by_opcode(const struct mfmasim_isa *isa, int opcode);

/* Takes either spelling, CDNA3's or the older one, in any letter case. */
const struct instruction *isa_by_mnemonic(const struct mfmasim_isa *isa, const char *mnemonic,
                                          struct message *error);

#endif
