/* The matrix instructions of one architecture. */
#ifndef TABLES_ISA_H
#define TABLES_ISA_H

#include "tables/instructions.h"
#include "tables/unit.h"

extern const char *const matrix_class_names[MATRIX_CLASSES];

enum {
    LANES = 64,
    DOT_UNITS = 32,  /* of each format; CDNA4's new forms have twice as many */
    PASS_CLOCKS = 4, /* also the clocks of a wait state */
    MNEMONIC_SIZE = 40,

    /* An f8f6f4 mnemonic is an instruction for each pair of formats, with a unit of its own. */
    NARROW_FORMATS = 5,
    NARROW_PAIRS = NARROW_FORMATS * NARROW_FORMATS,
    SCALE_SPAN = 32, /* the products that share a scale */
    MOST_INSTRUCTIONS = INSTRUCTION_ROWS + 4 * NARROW_PAIRS,
    MOST_UNITS = MAX_FORMATS + 2 * NARROW_PAIRS,
};

/* Each of `blocks` independent products computes D (size x size) = A (size x k) * B (k x size) + C.
 */
struct instruction {
    const char *mnemonic;
    int opcode;
    int size, k, blocks;
    const struct mfmasim_unit *unit;
    const struct mfmasim_unit *saturating; /* the same under MODE.FP16_OVFL */
    int format;                            /* its index among the architecture's */

    /* All that follows is derived. */
    enum matrix_class matrix_class;
    bool sparse;   /* A holds k / 2 values a row */
    bool has_cbsz; /* and ABID; on a sparse form they choose the index set */
    bool has_blgp, has_neg;
    bool picks_formats; /* CBSZ holds a_code, and BLGP b_code */
    int a_code, b_code;
    bool scaled; /* it has a prefix, which names the scales */
    int regs_a, regs_b, regs_c;
    int products;       /* of one result */
    int steps;          /* blocks of the unit that those take */
    int dot_units;      /* that work on it side by side */
    int cycles;         /* the issue interval */
    int vector_blocked; /* the clocks from its issue in which no vector instruction issues */
    int memory_blocked; /* and no load or store of its own wave */
};

/* It points into itself, so it cannot be copied. */
struct mfmasim_isa {
    const struct architecture *arch;
    int instructions, formats, units;
    struct instruction instruction[MOST_INSTRUCTIONS];
    struct mfmasim_unit unit[MOST_UNITS]; /* first one for each format, then the other pairs */
    struct mfmasim_unit saturating[MOST_UNITS];
};

/* `name` is an architecture, a device or a compiler target, in any letter case. */
bool isa_init(struct mfmasim_isa *isa, const char *name, struct message *error);

/* One of the instructions that share an f8f6f4 opcode with `in`. */
static inline const struct instruction *instruction_variant(const struct instruction *in,
                                                            int a_code, int b_code, bool scaled)
{
    return in + (ptrdiff_t)((scaled - in->scaled) * NARROW_PAIRS +
                            (a_code - in->a_code) * NARROW_FORMATS + b_code - in->b_code);
}

/* NULL if there is none. This and the next give an f8f6f4 form with both codes 0. */
const struct instruction *isa_by_opcode(const struct mfmasim_isa *isa, int opcode);

/* Takes either spelling, CDNA3's or the older one, in any letter case. */
const struct instruction *isa_by_mnemonic(const struct mfmasim_isa *isa, const char *mnemonic,
                                          struct message *error);

#endif
