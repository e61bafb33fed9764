#include "isa/execute.h"

#include <string.h>

#include "arith/term.h"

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

static int result_items(const struct instruction *in)
{
    return in->size * in->size * in->blocks / LANES;
}

static void result_by_dots(const struct operation *op, const struct factors *factors,
                           const mfmasim_registers *registers, uint32_t (*d)[LANES])
{
    const struct instruction *in = op->instruction;

    memset(d, 0, (size_t)op->d.count * sizeof *d);
    for (int item = 0; item < result_items(in); item++) {
        uint64_t c[LANES];

        read_accumulators(op, registers, item, 0, LANES, c);
        for (int lane = 0; lane < LANES; lane++)
            place_set(d, result_place_at(in, item, lane),
                      factors_result(factors, result_at(in, item, lane), c[lane]));
    }
}

/* C or D as the GEMM kernels take it: the rows of all blocks, one below another. Blocks that are
 * narrower than LEAST_SIDE lie along the diagonal of such a square, and share one product. */
enum { LEAST_SIDE = 16 };

union rows {
    uint32_t of_32[MOST_RESULT_ITEMS * LANES];
    uint64_t of_64[LEAST_SIDE * LEAST_SIDE];
};

static int row_start(const struct instruction *in, int side, int item, int lane)
{
    const struct element first = result_at(in, item, lane);
    const int line = first.block * in->size;

    return (line + first.row) * side + (line & (side - 1));
}

/* Where each strip of lanes has its row in `rows`, item after item. Items come in fours,
 * and move all of the strips on by the same steps. */
static void find_rows(const struct instruction *in, int side, int *start)
{
    const int strips = LANES / in->size, items = result_items(in);
    const int by_one = row_start(in, side, 1, 0), by_four = row_start(in, side, 4, 0);

    for (int strip = 0; strip < strips; strip++) {
        const int first = row_start(in, side, 0, strip * in->size);

        for (int item = 0; item < items; item++)
            start[item * strips + strip] = first + item % 4 * by_one + item / 4 * by_four;
    }
}

static void load_rows(const struct operation *op, const mfmasim_registers *registers,
                      const int *start, union rows *rows)
{
    const struct instruction *in = op->instruction;
    const int bytes = element_bytes(&in->unit->out), size = in->size;
    const bool as_stored = bytes == 4 && op->c.count;

    for (int item = 0, items = result_items(in); item < items; item++) {
        for (int lane = 0; lane < LANES; lane += size, start++) {
            uint64_t c[LANES];

            if (as_stored) {
                memcpy(&rows->of_32[*start], &registers->word[op->c.first + item][lane],
                       (size_t)size * sizeof(uint32_t));
                continue;
            }
            read_accumulators(op, registers, item, lane, size, c);
            for (int col = 0; col < size; col++)
                element_set(rows, bytes, *start + col, c[col]);
        }
    }
}

static void store_rows(const struct instruction *in, const union rows *rows, const int *start,
                       uint32_t (*d)[LANES])
{
    const int bytes = element_bytes(&in->unit->out), size = in->size;

    for (ptrdiff_t item = 0, items = result_items(in); item < items; item++) {
        for (int lane = 0; lane < LANES; lane += size, start++) {
            if (bytes == 4)
                memcpy(&d[item][lane], &rows->of_32[*start], (size_t)size * sizeof(uint32_t));
            for (int col = 0; bytes == 8 && col < size; col++) {
                d[2 * item][lane + col] = (uint32_t)rows->of_64[*start + col];
                d[2 * item + 1][lane + col] = (uint32_t)(rows->of_64[*start + col] >> 32);
            }
        }
    }
}

/* Writes `d` only after it has read C. False, with nothing written, if memory ran out. */
static bool result_by_gemm(const struct operation *op, struct factors *factors,
                           const mfmasim_registers *registers, uint32_t (*d)[LANES])
{
    const struct instruction *in = op->instruction;
    const int side = max_int(in->size, LEAST_SIDE);
    int start[LANES] = {0};
    union rows rows;

    if (in->size < side)
        memset(&rows, 0, sizeof rows);
    find_rows(in, side, start);
    load_rows(op, registers, start, &rows);
    for (int line = 0; line < in->size * in->blocks; line += side) {
        if (!factors_multiply(factors, line, line, side, side,
                              array_from((array){&rows, side, 1}, &in->unit->out, (size_t)line, 0)))
            return false;
    }
    store_rows(in, &rows, start, d);
    return true;
}

static void compute(const struct operation *op, uint32_t mode, const mfmasim_registers *registers,
                    bool scalar, uint32_t (*d)[LANES])
{
    uint32_t staged[MOST_RESULT_ITEMS][LANES];
    struct factors factors;

    factors_read(&factors, op, mode, registers);
    if (!scalar && !op->instruction->sparse && result_by_gemm(op, &factors, registers, d))
        return;
    result_by_dots(op, &factors, registers, staged);
    memcpy(d, staged, (size_t)op->d.count * sizeof *d);
}

void matrix_result(const struct operation *op, uint32_t mode, const mfmasim_registers *registers,
                   uint32_t (*d)[LANES])
{
    compute(op, mode, registers, false, d);
}

void execute(const struct operation *op, uint32_t mode, mfmasim_registers *registers)
{
    if (op->kind == OP_MATRIX)
        matrix_result(op, mode, registers, &registers->word[op->d.first]);
    else if (is_vector(op))
        read_vector_source(op, registers, registers->word[op->d.first]);
}

void execute_scalar(const struct operation *op, uint32_t mode, mfmasim_registers *registers)
{
    if (op->kind == OP_MATRIX)
        compute(op, mode, registers, true, &registers->word[op->d.first]);
    else
        execute(op, mode, registers);
}
