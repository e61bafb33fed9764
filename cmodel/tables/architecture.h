/* What sets one generation's matrix core apart. Code asks these fields, and never which one it has.
 */
#ifndef TABLES_ARCHITECTURE_H
#define TABLES_ARCHITECTURE_H

#include "tables/message.h"

/* Sets of architectures, for the rows of the tables of instructions and hazards. */
enum { CDNA1 = 1 << 0, CDNA2 = 1 << 1, CDNA3 = 1 << 2, CDNA4 = 1 << 3 };

/* AMD's classes of matrix instructions, which choose the hazard rules. */
enum matrix_class { CLASS_XDL, CLASS_SGEMM, CLASS_DGEMM, MATRIX_CLASSES };

enum { MAX_FORMATS = 16 };

struct architecture {
    const char *name;
    const char *target; /* LLVM's name for it */
    unsigned member;    /* its bit in a set */
    int number;         /* the RTL's parameter Arch */

    /* Its dot units are NAME.FORMAT, for each of these; f8f6f4 stands for all narrow pairs. */
    const char *formats[MAX_FORMATS];

    /* Instructions */
    int word_bits;    /* of the longest */
    int alignment;    /* the first register of an operand of several is a multiple of this */
    bool one_file;    /* v and a registers are alike: C and D may be either, and C a constant */
    bool blgp_always; /* and not only on f32 and on forms of several blocks */
    bool negates_f64; /* by the bits of BLGP */
    bool has_fp16_ovfl;

    /* Timing */
    int operand_ports; /* the registers of A and B that the core reads on a clock */
    enum matrix_class f32_class;
    int blocked_passes;  /* after a dense XDL instruction, in which no vector one issues */
    int acc_write_clock; /* on which v_accvgpr_write lands, counted from its issue */
    int f64_slowdown;    /* the issue interval of f64 16x16x4 is doubled this many times */
    int drain_passes;    /* that vector and XDL instructions wait past an SGEMM or DGEMM one */
    bool blocks_memory;  /* its larger forms are known to hold up a load or store */
    bool short_waits;    /* AMD's wait states leave the core to stall on a dependent instruction */
};

/* NULL past the last. */
const struct architecture *architecture_at(size_t index);

/* `name` is an architecture, a device or a compiler target, in any letter case. */
const struct architecture *architecture_find(const char *name, struct message *error);

#endif
