/* The instructions that a wave can run besides the matrix core's own. */
#ifndef CU_OPCODES_H
#define CU_OPCODES_H

#include <stdint.h>

#include "tables/message.h"

/* Instructions of one form have the same operands and the same timing. */
enum cu_form {
    FORM_CORE, /* whatever isa/assemble.h takes: matrix, v_accvgpr_*, s_nop and s_endpgm */
    FORM_VECTOR,
    FORM_SCALAR,
    FORM_MOVK,
    FORM_COMPARE,
    FORM_BRANCH,
    FORM_WAITCNT,
    FORM_BARRIER,
    FORM_SETPRIO,
    FORM_GLOBAL_LOAD,
    FORM_GLOBAL_STORE,
    FORM_LDS_READ,
    FORM_LDS_WRITE,
    FORM_BPERMUTE,
};

enum alu {
    ALU_MOVE,
    ALU_ADD,
    ALU_ADD_CARRY,
    ALU_SUBTRACT,
    ALU_MULTIPLY,
    ALU_MULTIPLY_24,
    ALU_LEFT,
    ALU_RIGHT,
    ALU_LEFT_REVERSED, /* the first source is the distance */
    ALU_RIGHT_REVERSED,
    ALU_LEFT_ADD,
    ALU_AND,
    ALU_OR,
    ALU_XOR,
    ALU_ADD_F32,
};

/* What becomes of SCC. Carry and overflow: the exact result does not fit in u32, or in i32. */
enum scc_rule { SCC_KEPT, SCC_NONZERO, SCC_CARRY, SCC_OVERFLOW };

/* Sets of outcomes for which a comparison holds, or a branch is taken. */
enum { IF_LESS = 1, IF_EQUAL = 2, IF_GREATER = 4, IF_SCC0 = 1, IF_SCC1 = 2 };

struct cu_opcode {
    const char *mnemonic;
    enum cu_form form;
    int sources; /* of arithmetic */
    enum alu alu;
    enum scc_rule scc;
    unsigned condition;
    int dwords; /* a lane, of an access */
    bool is_signed;
    bool long_only; /* it has the 64-bit encoding alone, which holds no literal */
};

/* A vector mnemonic may end in _e32 or _e64, and v_add_f32 in _dpp. NULL if there is none. */
const struct cu_opcode *cu_opcode_named(const char *mnemonic, struct message *error);

#endif
