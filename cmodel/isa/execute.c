#include "isa/execute.h"

#include <string.h>

void read_accumulators(const struct operation *op, const mfmasim_registers *registers, int item,
                       int lane, int count, uint64_t *values)
{
    const uint64_t flip =
        is_negated(op, MFMASIM_MATRIX_C) ? op->instruction->unit->out.sign_bit : 0;
    struct place place = result_place_at(op->instruction, item, lane);

    for (int i = 0; i < count; i++, place.lane++)
        values[i] =
            (op->c.count ? place_get(&registers->word[op->c.first], place) : op->constant) ^ flip;
}

void read_vector_source(const struct operation *op, const mfmasim_registers *registers,
                        uint32_t lanes[LANES])
{
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = op->a.count ? registers->word[op->a.first][lane] : (uint32_t)op->constant;
}

static void execute_matrix(const struct operation *op, uint32_t mode, mfmasim_registers *registers)
{
    const struct instruction *in = op->instruction;
    uint32_t d[MOST_RESULT_ITEMS][LANES] = {{0}};
    struct factors factors;

    factors_read(&factors, op, mode, registers);
    for (int item = 0; item < in->size * in->size * in->blocks / LANES; item++) {
        uint64_t c[LANES];

        read_accumulators(op, registers, item, 0, LANES, c);
        for (int lane = 0; lane < LANES; lane++)
            place_set(d, result_place_at(in, item, lane),
                      factors_result(&factors, result_at(in, item, lane), c[lane]));
    }
    memcpy(registers->word[op->d.first], d, (size_t)op->d.count * sizeof *d);
}

void execute(const struct operation *op, uint32_t mode, mfmasim_registers *registers)
{
    if (op->kind == OP_MATRIX)
        execute_matrix(op, mode, registers);
    else if (is_vector(op))
        read_vector_source(op, registers, registers->word[op->d.first]);
}
