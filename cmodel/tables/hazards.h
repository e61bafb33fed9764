/* The wait states that AMD leaves to software, between two instructions of one wave. */
#ifndef TABLES_HAZARDS_H
#define TABLES_HAZARDS_H

#include "tables/isa.h"

/* Sets of instructions. The first three are 1 << their matrix_class. */
enum party {
    BY_XDL = 1 << CLASS_XDL,
    BY_SGEMM = 1 << CLASS_SGEMM,
    BY_DGEMM = 1 << CLASS_DGEMM,
    BY_VALU = 1 << MATRIX_CLASSES,
    BY_ACC_READ = BY_VALU << 1, /* from CDNA2 on, this and the next count as BY_VALU */
    BY_ACC_WRITE = BY_VALU << 2,
    BY_DOT = BY_VALU << 3,      /* v_dot*, in place of BY_VALU */
    BY_FMA_F64 = BY_VALU << 4,  /* v_fma_f64 and v_fmac_f64, besides BY_VALU */
    BY_MEMORY = BY_VALU << 5,   /* global, flat, scratch, buffer, image and LDS */
    BY_SAME_DOT = BY_VALU << 6, /* in place of BY_DOT, after one with the same mnemonic */
    BY_MATRIX = BY_XDL | BY_SGEMM | BY_DGEMM,
    BY_VECTOR = BY_VALU | BY_DOT,
};

/* Sets of accesses. */
enum access {
    WRITES = 1 << 0,
    READS_INPUT = 1 << 1,           /* A, B, an index, a scale, or another instruction's source */
    READS_SAME_C = 1 << 2,          /* exactly the producer's D, with as many passes */
    READS_OVERLAP_C = 1 << 3,       /* a C that is not exactly that D */
    READS_C_AT_OTHER_PACE = 1 << 4, /* that D with other passes: the same to LLVM alone */
    WRITES_EXEC = 1 << 5,           /* this and the next need no shared register */
    ISSUES = 1 << 6,
    STORES_WIDE = 1 << 7, /* more than two registers, which the store reads late */
    READS_C = READS_SAME_C | READS_OVERLAP_C | READS_C_AT_OTHER_PACE,
};

struct use {
    unsigned party, access;
};

struct encounter {
    struct use producer, consumer;
    int passes;       /* the producer's; 0 if it is no matrix instruction */
    unsigned between; /* the parties of the instructions between the two */
};

/* Wait states. The figures differ only where AMD's guide and LLVM do. */
struct distance {
    int needed; /* the larger */
    int least;
};

struct distance hazard_distance(const struct architecture *arch, struct encounter encounter);

/* The most that any instruction must wait after one of this party. */
int hazard_reach(const struct architecture *arch, unsigned party, int passes);

enum { LONGEST_WAIT = 20 };

#endif
