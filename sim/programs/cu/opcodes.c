#include "programs/cu/opcodes.h"

#include <string.h>

#define COMPARISONS(name, outcomes)                                                                \
    {"s_cmp_" name "_u32", FORM_COMPARE, .sources = 2, .condition = (outcomes)},                   \
    {                                                                                              \
        "s_cmp_" name "_i32", FORM_COMPARE, .sources = 2, .condition = (outcomes),                 \
                                            .is_signed = true                                      \
    }

static const struct cu_opcode opcodes[] = {
    {"s_mov_b32", FORM_SCALAR, 1, .alu = ALU_MOVE},
    {"s_movk_i32", FORM_MOVK, 1, .alu = ALU_MOVE},
    {"s_add_u32", FORM_SCALAR, 2, ALU_ADD, .scc = SCC_CARRY},
    {"s_add_i32", FORM_SCALAR, 2, ALU_ADD, SCC_OVERFLOW, .is_signed = true},
    {"s_addc_u32", FORM_SCALAR, 2, ALU_ADD_CARRY, .scc = SCC_CARRY},
    {"s_sub_u32", FORM_SCALAR, 2, ALU_SUBTRACT, .scc = SCC_CARRY},
    {"s_sub_i32", FORM_SCALAR, 2, ALU_SUBTRACT, SCC_OVERFLOW, .is_signed = true},
    {"s_mul_i32", FORM_SCALAR, 2, .alu = ALU_MULTIPLY},
    {"s_lshl_b32", FORM_SCALAR, 2, ALU_LEFT, .scc = SCC_NONZERO},
    {"s_lshr_b32", FORM_SCALAR, 2, ALU_RIGHT, .scc = SCC_NONZERO},
    {"s_and_b32", FORM_SCALAR, 2, ALU_AND, .scc = SCC_NONZERO},
    {"s_or_b32", FORM_SCALAR, 2, ALU_OR, .scc = SCC_NONZERO},
    {"s_xor_b32", FORM_SCALAR, 2, ALU_XOR, .scc = SCC_NONZERO},
    COMPARISONS("eq", IF_EQUAL),
    COMPARISONS("lg", IF_LESS | IF_GREATER),
    COMPARISONS("lt", IF_LESS),
    COMPARISONS("le", IF_LESS | IF_EQUAL),
    COMPARISONS("gt", IF_GREATER),
    COMPARISONS("ge", IF_GREATER | IF_EQUAL),
    {"s_branch", FORM_BRANCH, .condition = IF_SCC0 | IF_SCC1},
    {"s_cbranch_scc0", FORM_BRANCH, .condition = IF_SCC0},
    {"s_cbranch_scc1", FORM_BRANCH, .condition = IF_SCC1},

    {"s_nop", .form = FORM_CORE},
    {"s_endpgm", .form = FORM_CORE},
    {"s_waitcnt", .form = FORM_WAITCNT},
    {"s_barrier", .form = FORM_BARRIER},
    {"s_setprio", .form = FORM_SETPRIO},

    {"v_mov_b32", FORM_VECTOR, 1, .alu = ALU_MOVE},
    {"v_add_u32", FORM_VECTOR, 2, .alu = ALU_ADD},
    {"v_sub_u32", FORM_VECTOR, 2, .alu = ALU_SUBTRACT},
    {"v_mul_u32_u24", FORM_VECTOR, 2, .alu = ALU_MULTIPLY_24},
    {"v_mul_lo_u32", FORM_VECTOR, 2, ALU_MULTIPLY, .long_only = true},
    {"v_lshlrev_b32", FORM_VECTOR, 2, .alu = ALU_LEFT_REVERSED},
    {"v_lshrrev_b32", FORM_VECTOR, 2, .alu = ALU_RIGHT_REVERSED},
    {"v_and_b32", FORM_VECTOR, 2, .alu = ALU_AND},
    {"v_or_b32", FORM_VECTOR, 2, .alu = ALU_OR},
    {"v_xor_b32", FORM_VECTOR, 2, .alu = ALU_XOR},
    {"v_lshl_add_u32", FORM_VECTOR, 3, ALU_LEFT_ADD, .long_only = true},
    {"v_add_f32", FORM_VECTOR, 2, .alu = ALU_ADD_F32},
    {"v_accvgpr_read_b32", .form = FORM_CORE},
    {"v_accvgpr_read", .form = FORM_CORE},
    {"v_accvgpr_write_b32", .form = FORM_CORE},
    {"v_accvgpr_write", .form = FORM_CORE},

    {"global_load_dword", FORM_GLOBAL_LOAD, .dwords = 1},
    {"global_load_dwordx2", FORM_GLOBAL_LOAD, .dwords = 2},
    {"global_load_dwordx4", FORM_GLOBAL_LOAD, .dwords = 4},
    {"global_store_dword", FORM_GLOBAL_STORE, .dwords = 1},
    {"global_store_dwordx2", FORM_GLOBAL_STORE, .dwords = 2},
    {"global_store_dwordx4", FORM_GLOBAL_STORE, .dwords = 4},
    {"ds_read_b32", FORM_LDS_READ, .dwords = 1},
    {"ds_read_b64", FORM_LDS_READ, .dwords = 2},
    {"ds_read_b128", FORM_LDS_READ, .dwords = 4},
    {"ds_write_b32", FORM_LDS_WRITE, .dwords = 1},
    {"ds_write_b64", FORM_LDS_WRITE, .dwords = 2},
    {"ds_write_b128", FORM_LDS_WRITE, .dwords = 4},
    {"ds_bpermute_b32", FORM_BPERMUTE, .dwords = 1},
};

static bool is_spelling(const struct cu_opcode *opcode, const char *mnemonic)
{
    const size_t length = strlen(opcode->mnemonic);

    if (strncmp(mnemonic, opcode->mnemonic, length) != 0)
        return false;

    const char *suffix = mnemonic + length;

    if (!*suffix || opcode->form != FORM_VECTOR)
        return !*suffix;
    return strcmp(suffix, "_e64") == 0 || (strcmp(suffix, "_e32") == 0 && !opcode->long_only) ||
           (strcmp(suffix, "_dpp") == 0 && opcode->alu == ALU_ADD_F32);
}

const struct cu_opcode *cu_opcode_named(const char *mnemonic, struct message *error)
{
    static const struct cu_opcode matrix = {"a matrix instruction", .form = FORM_CORE};
    const size_t count = sizeof opcodes / sizeof *opcodes;
    struct suggestion nearest = {.typed = mnemonic};

    if (strstr(mnemonic, "mfma"))
        return &matrix;
    for (size_t i = 0; i < count; i++) {
        if (is_spelling(&opcodes[i], mnemonic))
            return &opcodes[i];
    }
    for (size_t i = 0; i < count; i++)
        suggest(&nearest, opcodes[i].mnemonic);
    fail(error, "the instruction '%s' is not supported (docs/waves.md lists those that are)%s",
         mnemonic, nearest.text);
    return NULL;
}
