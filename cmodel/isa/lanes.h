/* Which lane and register hold each element of a matrix. Division rounds down. */
#ifndef ISA_LANES_H
#define ISA_LANES_H

#include <mfmasim.h>

#include "isa/operation.h"

enum { MATRICES = MFMASIM_MATRIX_SCALE_B + 1 };

struct element {
    int block, row, col;
};

struct shape {
    int blocks, rows, cols;
};

/* `bits` bits from `bit` of the operand's register `reg`; what does not fit goes on in the next. */
struct place {
    int reg, lane, bit, bits;
};

/* A sparse A has only its stored values, k / 2 a row, and the index has a position for each. Any
 * matrix that an instruction lacks has no columns. */
struct shape matrix_shape(const struct instruction *in, mfmasim_matrix matrix);

static inline int shape_size(struct shape shape)
{
    return shape.blocks * shape.rows * shape.cols;
}

/* In the order [block][row][column]. */
static inline struct element element_at(struct shape shape, int index)
{
    return (struct element){index / shape.cols / shape.rows, index / shape.cols % shape.rows,
                            index % shape.cols};
}

/* The consecutive k that lie side by side in a lane, of a row or column of `depth` elements. An
 * operand of eight registers has two such runs to a lane, and any other has one. */
int run_length(const struct instruction *in, int depth, int bits);

/* Where an element is kept. For the index, that is in set 0, and for a scale in byte 0. */
struct place place_of(const struct instruction *in, mfmasim_matrix matrix, struct element element);

/* Where an operation reads an element, under its modifiers. */
struct place place_read(const struct operation *op, mfmasim_matrix matrix, struct element element);

/* Whether the operation flips the signs of a matrix as it reads it. */
bool is_negated(const struct operation *op, mfmasim_matrix matrix);

/* The element of C or D that is item `item` of a lane: its register, or pair for f64. */
struct element result_at(const struct instruction *in, int item, int lane);

/* The registers that hold a matrix. */
struct range matrix_range(const struct operation *op, mfmasim_matrix matrix);

/* `operand` is the operand's first register. */
static inline uint64_t place_get(const uint32_t (*operand)[LANES], struct place place)
{
    uint64_t pair = operand[place.reg][place.lane];

    if (place.bit + place.bits > 32)
        pair |= (uint64_t)operand[place.reg + 1][place.lane] << 32;
    return pair >> place.bit & UINT64_MAX >> (64 - place.bits);
}

static inline void place_set(uint32_t (*operand)[LANES], struct place place, uint64_t value)
{
    uint64_t mask = UINT64_MAX >> (64 - place.bits) << place.bit, bits = value << place.bit;

    for (int reg = place.reg; mask; reg++, mask >>= 32, bits >>= 32)
        operand[reg][place.lane] = (uint32_t)((operand[reg][place.lane] & ~mask) | (bits & mask));
}

#endif
