#include "isa/factors.h"

#include <string.h>

#include "arith/dot.h"
#include "gemm/panel.h"

enum { MOST_PRODUCTS = 128, STRIP_ROWS = 4, STRETCH = 16 };

void latch(uint32_t (*latched)[LANES], const mfmasim_registers *registers, struct range range,
           int first, int count)
{
    for (int i = first; i < first + count && i < range.count; i++)
        memcpy(latched[i], registers->word[range.first + i], sizeof *latched);
}

/* The rows of A, or the columns of B, in all blocks. */
static inline int lines_of(const struct instruction *in)
{
    return in->size * in->blocks;
}

/* The same place of `count` consecutive lanes, to consecutive elements. */
SPECIALISED void copy_lanes(const uint32_t (*operand)[LANES], struct place place, int count,
                            uint64_t flip, int bytes, void *restrict target)
{
    const uint32_t *words = &operand[place.reg][place.lane];

    if (place.bit + place.bits > 32) {
        for (int i = 0; i < count; i++, place.lane++)
            element_set(target, bytes, i, place_get(operand, place) ^ flip);
        return;
    }

    const uint32_t mask = (uint32_t)low_bits(place.bits);

#pragma GCC unroll 1 /* or GCC would unroll it in place of using vectors */
    for (int i = 0; i < count; i++)
        element_set(target, bytes, i, (words[i] >> place.bit & mask) ^ (uint32_t)flip);
}

/* Under any modifiers, the lines of a block lie in consecutive lanes a STRETCH at a time. So
 * the layout is asked only at the first of those, where a run of consecutive k starts. */
static void route(const struct operation *op, mfmasim_matrix matrix,
                  const uint32_t (*operand)[LANES], int bytes, void *store)
{
    const struct instruction *in = op->instruction;
    const bool is_b = matrix == MFMASIM_MATRIX_B || matrix == MFMASIM_MATRIX_SCALE_B;
    const struct shape shape = matrix_shape(in, matrix);
    const int depth = is_b ? shape.rows : shape.cols, count = min_int(in->size, STRETCH);
    const int run = run_length(in, depth, place_of(in, matrix, (struct element){0}).bits);
    const uint64_t flip =
        is_negated(op, matrix) ? (is_b ? &in->unit->b : &in->unit->a)->sign_bit : 0;
    const ptrdiff_t lines = lines_of(in);

    for (int line = 0; line < lines; line += count) {
        const int block = line / in->size, x = line % in->size;

        for (int k = 0; k < depth; k += run) {
            struct place place = place_read(
                op, matrix, is_b ? (struct element){block, k, x} : (struct element){block, x, k});

            for (int i = k; i < k + run; i++, place = place_after(place)) {
                void *target = (char *)store + (i * lines + line) * bytes;

                if (count == STRETCH && bytes == 2) /* with constants, the copy is a few vectors */
                    copy_lanes(operand, place, STRETCH, flip, 2, target);
                else
                    copy_lanes(operand, place, count, flip, bytes, target);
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
    const int row = result.block * in->size + result.row,
              col = result.block * in->size + result.col;
    const int lines = lines_of(in), a_bytes = element_bytes(&in->unit->a),
              b_bytes = element_bytes(&in->unit->b);
    uint64_t a[MOST_PRODUCTS], b[MOST_PRODUCTS];
    uint8_t scale[2][MOST_PRODUCTS / SCALE_SPAN];
    struct dot dot = {a, b, (size_t)in->products, c};

    for (int i = 0; i < in->products; i++) {
        /* A sparse A has two values to a group of four. */
        const int k = in->sparse ? i / 2 * 4 + factors->index.of_8[i * lines + row] : i;

        a[i] = element_get(&factors->a, a_bytes, i * lines + row);
        b[i] = element_get(&factors->b, b_bytes, k * lines + col);
    }
    for (int i = 0; in->scaled && i < in->k / SCALE_SPAN; i++) {
        scale[0][i] = factors->scale[0][i * lines + row];
        scale[1][i] = factors->scale[1][i * lines + col];
        dot.scales = (struct scales){scale[0], scale[1], SCALE_SPAN};
    }
    return dot_row(factors->unit, &dot);
}

bool factors_multiply(struct factors *factors, int top, int left, int rows, int cols, array tile)
{
    const struct instruction *in = factors->instruction;
    const int lines = lines_of(in);
    struct gemm gemm = {factors->unit,
                        (size_t)rows,
                        (size_t)cols,
                        (size_t)in->k,
                        array_from((array){&factors->a, 1, lines}, &in->unit->a, (size_t)top, 0),
                        array_from((array){&factors->b, lines, 1}, &in->unit->b, 0, (size_t)left),
                        tile,
                        tile};

    if (in->scaled) {
        gemm.scales[0] = (array){&factors->scale[0][top], 1, lines};
        gemm.scales[1] = (array){&factors->scale[1][left], 1, lines};
    }
    return panel_run(&gemm, &(struct gemm_report){{0}});
}

/* Four registers hold consecutive rows of one block: four for each strip of lanes. */
static bool results_by_gemm(struct factors *factors, int first, uint64_t (*values)[LANES])
{
    const struct instruction *in = factors->instruction;
    const struct element corner = result_at(in, first, 0);
    const int size = in->size, rows = STRIP_ROWS * LANES / size;
    uint32_t tile[STRIP_ROWS * LANES];

    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < size; col++)
            tile[row * size + col] =
                (uint32_t)values[row % STRIP_ROWS][row / STRIP_ROWS * size + col];
    }
    if (!factors_multiply(factors, corner.block * size + corner.row, corner.block * size, rows,
                          size, (array){tile, size, 1}))
        return false;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < size; col++)
            values[row % STRIP_ROWS][row / STRIP_ROWS * size + col] = tile[row * size + col];
    }
    return true;
}

void factors_results(struct factors *factors, int first, int items, uint64_t (*values)[LANES])
{
    const struct instruction *in = factors->instruction;

    if (items == STRIP_ROWS && in->size > STRIP_ROWS && !in->sparse &&
        results_by_gemm(factors, first, values))
        return;
    for (int item = 0; item < items; item++) {
        for (int lane = 0; lane < LANES; lane++)
            values[item][lane] =
                factors_result(factors, result_at(in, first + item, lane), values[item][lane]);
    }
}
