/* A matrix instruction's inputs, from its registers to the dot units. */
#ifndef ISA_FACTORS_H
#define ISA_FACTORS_H

#include "gemm/gemm.h"
#include "isa/lanes.h"

enum { MOST_INPUT_REGISTERS = 8, MOST_FACTORS = 2048 };

/* The registers that a matrix instruction holds on to from its issue. */
struct latched {
    uint32_t a[MOST_INPUT_REGISTERS][LANES], b[MOST_INPUT_REGISTERS][LANES], index[1][LANES];
    uint32_t scale[2][1][LANES];
};

/* Elements of any size, as gemm/gemm.h stores them. */
union factor_store {
    uint8_t of_8[MOST_FACTORS];
    uint16_t of_16[MOST_FACTORS / 2];
    uint32_t of_32[MOST_FACTORS / 4];
    uint64_t of_64[MOST_FACTORS / 8];
};

/* Those inputs with the modifiers applied: each row of A, and each column of B, block after block.
 */
struct factors {
    const struct instruction *instruction;
    const struct mfmasim_unit *unit;
    union factor_store a, b, index;
    uint8_t scale[2][LANES];
};

/* Copies `count` registers of a range, or those that it has, starting at its `first`-th. */
void latch(uint32_t (*latched)[LANES], const mfmasim_registers *registers, struct range range,
           int first, int count);

void factors_route(struct factors *factors, const struct operation *op, uint32_t mode,
                   const struct latched *latched);

/* Latches all of the inputs at once, and routes them. */
void factors_read(struct factors *factors, const struct operation *op, uint32_t mode,
                  const mfmasim_registers *registers);

/* One result, by the scalar model. */
uint64_t factors_result(const struct factors *factors, struct element result, uint64_t c);

/* Turns C into D for `items` consecutive items of all lanes, starting at `first`: item i of a lane
 * is values[i - first][lane]. Four items of a large, dense form go through the GEMM kernels. */
void factors_results(struct factors *factors, int first, int items, uint64_t (*values)[LANES]);

#endif
