/* From a line of LLVM's assembly to an instruction that a wave can run. */
#ifndef CU_SYNTAX_H
#define CU_SYNTAX_H

#include "isa/operation.h"
#include "programs/cu/dpp.h"
#include "programs/cu/opcodes.h"

enum { SCALAR_REGISTERS = 102, MOST_SOURCES = 3 };

/* Each counts a wave's accesses to one memory that are not complete. */
enum counter { VMCNT, LGKMCNT, COUNTERS };

static inline const char *counter_name(enum counter counter)
{
    return counter == VMCNT ? "vmcnt" : "lgkmcnt";
}

static inline int counter_limit(enum counter counter)
{
    return counter == VMCNT ? 63 : 15;
}

struct cu_source {
    enum { FROM_CONSTANT, FROM_SCALAR, FROM_VECTOR } kind;
    uint32_t value; /* the bits, or the register's number */
};

struct cu_instruction {
    const struct cu_opcode *opcode;

    /* As the issue rules see it: any vector arithmetic is OP_MOVE, and what is neither that nor
     * FORM_CORE is OP_NOP. Vector registers that it writes are in `d`; those that it reads are in
     * `a`, `b` and `index`, where an access has its address in `a` and its data in `b`. */
    struct operation op;
    struct encoding code; /* of FORM_CORE */

    struct cu_source source[MOST_SOURCES];
    struct dpp dpp;
    int scalar_target;
    struct range base; /* a global access's pair of scalar registers, unless it is `off` */
    int offset;
    int at_most[COUNTERS]; /* of s_waitcnt */
    int priority;
};

/* Leaves a branch's label to the caller. On success `message` is empty, or a warning. */
bool cu_parse(const struct mfmasim_isa *isa, const char *text, struct cu_instruction *instruction,
              struct message *message);

static inline bool cu_is_access(const struct cu_instruction *instruction)
{
    return instruction->opcode->dwords > 0;
}

#endif
