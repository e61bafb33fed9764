#include "isa/factors.h"

#include <string.h>

#include "arith/dot.h"

enum { MOST_PRODUCTS = 128, STRIP_ROWS = 4 };

void latch(uint32_t (*latched)[LANES], const mfmasim_registers *registers, struct range range,
           int first, int count)
{
    for (int i = first; i < first + count && i < range.count; i++)
        memcpy(latched[i], registers->word[range.first + i], sizeof *latched);
}

/* The layout is asked only where each run of consecutive k starts. */
static void route(const struct operation *op, mfmasim_matrix matrix,
                  const uint32_t (*operand)[LANES], int bytes, void *store)
{
    const struct instruction *in = op->instruction;
    const bool is_b = matrix == MFMASIM_MATRIX_B || matrix == MFMASIM_MATRIX_SCALE_B;
    const struct shape shape = matrix_shape(in, matrix);
    const int depth = is_b ? shape.rows : shape.cols;
    const int run = run_length(in, depth, place_of(in, matrix, (struct element){0}).bits);
    const uint64_t flip =
        is_negated(op, matrix) ? (is_b ? &in->unit->b : &in->unit->a)->sign_bit : 0;
    ptrdiff_t next = 0;

    for (int block = 0; block < in->blocks; block++) {
        for (int x = 0; x < in->size; x++) {
            for (int k = 0; k < depth; k += run) {
                const struct place start = place_read(op, matrix,
                                                      is_b ? (struct element){block, k, x}
                                                           : (struct element){block, x, k});

                for (unsigned i = 0, bit = (unsigned)(32 * start.reg + start.bit);
                     i < (unsigned)run; i++, bit += (unsigned)start.bits)
                    element_set(store, bytes, next++,
                                place_get(operand, (struct place){(int)(bit / 32), start.lane,
                                                                  (int)(bit % 32), start.bits}) ^
                                    flip);
            }
        }
    }
}

void factors_route(struct factors *factors, const struct operation *op, uint32_t mode,
                   const struct latched *latched)
{
    const struct instruction *in = op->instruction;

    factors->instruction = in;
    factors->unit = mode & MFMASIM_FP16_OVFL ? in->saturating : in->unit;
    route(op, MFMASIM_MATRIX_A, latched->a, element_bytes(&in->unit->a), &factors->a);
    route(op, MFMASIM_MATRIX_B, latched->b, element_bytes(&in->unit->b), &factors->b);
    if (in->sparse)
        route(op, MFMASIM_MATRIX_INDEX, latched->index, 1, &factors->index);
    for (int side = 0; in->scaled && side < 2; side++)
        route(op, side ? MFMASIM_MATRIX_SCALE_B : MFMASIM_MATRIX_SCALE_A, latched->scale[side], 1,
              factors->scale[side]);
}

void factors_read(struct factors *factors, const struct operation *op, uint32_t mode,
                  const mfmasim_registers *registers)
{
    struct latched latched;

    latch(latched.a, registers, op->a, 0, MOST_INPUT_REGISTERS);
    latch(latched.b, registers, op->b, 0, MOST_INPUT_REGISTERS);
    latch(latched.index, registers, op->index, 0, 1);
    for (int side = 0; side < 2; side++)
        latch(latched.scale[side], registers, op->scale[side].range, 0, 1);
    factors_route(factors, op, mode, &latched);
}

uint64_t factors_result(const struct factors *factors, struct element result, uint64_t c)
{
    const struct instruction *in = factors->instruction;
    const int row = (result.block * in->size + result.row) * in->products;
    const int column = (result.block * in->size + result.col) * in->k;
    uint64_t a[MOST_PRODUCTS], b[MOST_PRODUCTS];

    for (int i = 0; i < in->products; i++) {
        /* A sparse A has two values to a group of four. */
        const int k = in->sparse ? i / 2 * 4 + factors->index.of_8[row + i] : i;

        a[i] = element_get(&factors->a, element_bytes(&in->unit->a), row + i);
        b[i] = element_get(&factors->b, element_bytes(&in->unit->b), column + k);
    }

    struct dot dot = {a, b, (size_t)in->products, c};

    if (in->scaled)
        dot.scales = (struct scales){&factors->scale[0][row / SCALE_SPAN],
                                     &factors->scale[1][column / SCALE_SPAN], SCALE_SPAN};
    return dot_row(factors->unit, &dot);
}

/* Four registers hold consecutive rows of one block: four for each strip of lanes. */
static bool results_by_gemm(struct factors *factors, int first, uint64_t (*values)[LANES])
{
    const struct instruction *in = factors->instruction;
    const struct element corner = result_at(in, first, 0);
    const size_t size = (size_t)in->size, line = (size_t)corner.block * size;
    const array a = {&factors->a, in->k, 1}, b = {&factors->b, 1, in->k};
    uint32_t tile[STRIP_ROWS * LANES];
    const array d = {tile, in->size, 1};
    const struct gemm gemm = {factors->unit,
                              (size_t)STRIP_ROWS * LANES / size,
                              size,
                              (size_t)in->k,
                              array_from(a, &in->unit->a, line + (size_t)corner.row, 0),
                              array_from(b, &in->unit->b, 0, line),
                              d,
                              d,
                              .threads = 1};

    for (size_t row = 0; row < gemm.m; row++) {
        for (size_t col = 0; col < size; col++)
            tile[row * size + col] =
                (uint32_t)values[row % STRIP_ROWS][row / STRIP_ROWS * size + col];
    }
    if (!gemm_run(&gemm, NULL))
        return false;
    for (size_t row = 0; row < gemm.m; row++) {
        for (size_t col = 0; col < size; col++)
            values[row % STRIP_ROWS][row / STRIP_ROWS * size + col] = tile[row * size + col];
    }
    return true;
}

void factors_results(struct factors *factors, int first, int items, uint64_t (*values)[LANES])
{
    const struct instruction *in = factors->instruction;

    if (items == STRIP_ROWS && in->size > STRIP_ROWS && !in->sparse && !in->scaled &&
        results_by_gemm(factors, first, values))
        return;
    for (int item = 0; item < items; item++) {
        for (int lane = 0; lane < LANES; lane++)
            values[item][lane] =
                factors_result(factors, result_at(in, first + item, lane), values[item][lane]);
    }
}
