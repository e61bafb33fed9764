/* An instruction word, taken apart. */
#ifndef ISA_OPERATION_H
#define ISA_OPERATION_H

#include "tables/isa.h"

/* Registers are numbered v0 to v255, then a0 to a255. */
enum { FIRST_ACC = 256, REGISTERS = 512, LONGEST_NOP = 15 };

enum operation_kind { OP_NOP, OP_END, OP_MOVE, OP_ACC_READ, OP_ACC_WRITE, OP_MATRIX };

/* Consecutive registers; none if `count` is 0. */
struct range {
    int first, count;
};

/* A scaled form has 128 bits, of which `prefix` comes first. Any other has a prefix of 0. */
struct encoding {
    uint64_t prefix, word;
};

/* From 128 bits in the order in which they are stored, with 0 after an instruction of 64. */
static inline struct encoding encoding_of(const uint64_t words[2])
{
    return words[0] && words[1] ? (struct encoding){words[0], words[1]}
                                : (struct encoding){0, words[0]};
}

/* Of A, or of B: a `v` register, and the byte of it. */
struct scale_source {
    struct range range;
    int byte;
};

struct operation {
    enum operation_kind kind;
    const struct instruction *instruction; /* of OP_MATRIX */

    /* A vector instruction has `d`, and its source in `a`. A sparse form's `c` is its `d`. */
    struct range d, a, b, c, index;
    uint64_t constant; /* the bits of a source or C that is no register */
    struct scale_source scale[2];

    int cbsz, abid;
    int blgp;  /* or f64's negations: bit 0 of A, 1 of B, 2 of C */
    int waits; /* the wait states that it counts for */
};

static inline bool ranges_overlap(struct range x, struct range y)
{
    return x.count && y.count && x.first < y.first + y.count && y.first < x.first + x.count;
}

static inline bool is_vector(const struct operation *op)
{
    return op->kind == OP_MOVE || op->kind == OP_ACC_READ || op->kind == OP_ACC_WRITE;
}

/* Clears the modifiers that the instruction lacks. An illegal word (docs/core.md) gives false, and
 * decodes as s_nop 0. */
bool encoding_decode(const struct mfmasim_isa *isa, struct encoding code, struct operation *op,
                     struct message *error);

/* The same for a word without a prefix. */
static inline bool operation_decode(const struct mfmasim_isa *isa, uint64_t word,
                                    struct operation *op, struct message *error)
{
    return encoding_decode(isa, (struct encoding){0, word}, op, error);
}

/* Whether the word is the first half of a scaled form, legal or not. */
bool is_prefix(const struct mfmasim_isa *isa, uint64_t word);

/* The word as LLVM encodes it. The operation need not be legal, but must be one that fields can
 * hold: registers of the right file, and an inline constant for anything but v_mov_b32. */
uint64_t operation_encode(const struct mfmasim_isa *isa, const struct operation *op);

/* That word, with the prefix that goes before it. */
struct encoding operation_encoding(const struct mfmasim_isa *isa, const struct operation *op);

/* Whether a constant of `width` 32 or 64 bits has a source code of its own. */
bool is_inline_constant(uint64_t bits, int width);

#endif
