/* What a wave's instructions compute, apart from when. */
#ifndef CU_EFFECTS_H
#define CU_EFFECTS_H

#include "isa/execute.h"
#include "programs/cu/byte_memory.h"
#include "programs/cu/syntax.h"

struct wave_registers {
    mfmasim_registers vector;
    uint32_t scalar[SCALAR_REGISTERS];
    bool scc;
};

/* FORM_SCALAR, FORM_MOVK and FORM_COMPARE. */
void apply_scalar(const struct cu_instruction *in, struct wave_registers *registers);

void apply_vector(const struct cu_instruction *in, struct wave_registers *registers);

/* A load, a store or ds_bpermute_b32. False if a lane's address is out of range. */
bool apply_access(const struct cu_instruction *in, struct wave_registers *registers,
                  const struct byte_memory *memory, struct message *error);

/* The registers of D, computed as the cycle model does. */
void matrix_result(const struct operation *op, uint32_t mode, const mfmasim_registers *registers,
                   uint32_t (*d)[LANES]);

#endif
