#include "isa/lanes.h"

enum { INDEX_BITS = 2, SCALE_BITS = 8 };

struct shape matrix_shape(const struct instruction *in, mfmasim_matrix matrix)
{
    if (matrix == MFMASIM_MATRIX_A)
        return (struct shape){in->blocks, in->size, in->products};
    if (matrix == MFMASIM_MATRIX_B)
        return (struct shape){in->blocks, in->k, in->size};
    if (matrix == MFMASIM_MATRIX_INDEX)
        return (struct shape){in->blocks, in->size, in->sparse ? in->products : 0};
    if (matrix == MFMASIM_MATRIX_SCALE_A)
        return (struct shape){in->blocks, in->size, in->scaled ? in->k / SCALE_SPAN : 0};
    if (matrix == MFMASIM_MATRIX_SCALE_B)
        return (struct shape){in->blocks, in->k / SCALE_SPAN, in->scaled ? in->size : 0};
    return (struct shape){in->blocks, in->size, in->size};
}

/* A lane's items follow one another from bit 0 of the operand's first register. */
static struct place place_of_item(int lane, int item, int bits)
{
    return (struct place){item * bits / 32, lane, item * bits % 32, bits};
}

int run_length(const struct instruction *in, int depth, int bits)
{
    const int items = depth * in->size * in->blocks / LANES;

    return items * bits == 8 * 32 ? items / 2 : items;
}

/* `x` is a row of A or a column of B, and `depth` the number of its elements. The runs go to one
 * group of lanes after another, and round again. */
static struct place input_place(const struct instruction *in, int block, int x, int k, int depth,
                                int bits)
{
    const int run = run_length(in, depth, bits), groups = LANES / (in->size * in->blocks);

    return place_of_item(x + in->size * (block + in->blocks * (k / run % groups)),
                         k % run + k / run / groups * run, bits);
}

/* The lanes are cut into strips as wide as the matrix. A strip holds four consecutive rows in
 * four registers; for f64 it holds one row, and the blocks alternate. */
static struct place result_place(const struct instruction *in, struct element e)
{
    const int strips = LANES / in->size, bits = format_width(&in->unit->out);
    const int strip = bits == 64 ? e.block + in->blocks * e.row : (e.row + e.block * in->size) / 4;
    const int item = bits == 64 ? strip / strips : e.row % 4 + 4 * (strip / strips);

    return place_of_item(e.col + in->size * (strip % strips), item, bits);
}

struct element result_at(const struct instruction *in, int item, int lane)
{
    const int strips = LANES / in->size, col = lane % in->size;

    if (format_width(&in->unit->out) == 64) {
        const int strip = item * strips + lane / in->size;

        return (struct element){strip % in->blocks, strip / in->blocks, col};
    }

    const int row = 4 * (item / 4 * strips + lane / in->size) + item % 4;

    return (struct element){row / in->size, row % in->size, col};
}

struct place place_of(const struct instruction *in, mfmasim_matrix matrix, struct element e)
{
    if (matrix == MFMASIM_MATRIX_A)
        return input_place(in, e.block, e.row, e.col, in->products, format_width(&in->unit->a));
    if (matrix == MFMASIM_MATRIX_B)
        return input_place(in, e.block, e.col, e.row, in->k, format_width(&in->unit->b));
    if (matrix == MFMASIM_MATRIX_INDEX)
        return input_place(in, e.block, e.row, e.col, in->products, INDEX_BITS);
    if (matrix == MFMASIM_MATRIX_SCALE_A)
        return input_place(in, e.block, e.row, e.col, in->k / SCALE_SPAN, SCALE_BITS);
    if (matrix == MFMASIM_MATRIX_SCALE_B)
        return input_place(in, e.block, e.col, e.row, in->k / SCALE_SPAN, SCALE_BITS);
    return result_place(in, e);
}

static int lane_under_blgp(int blgp, int lane)
{
    switch (blgp) {
    case 0:
        return lane;
    case 1:
    case 2:
        return 32 * (blgp - 1) + lane % 32;
    case 3:
        return (lane + 16) % LANES;
    default:
        return 16 * (blgp - 4) + lane % 16;
    }
}

/* An index register holds as many sets as fit. */
static int index_set_bit(const struct operation *op)
{
    const int set_bits = INDEX_BITS * op->instruction->products * op->instruction->size / LANES;

    return op->cbsz % 4 ? 0 : op->abid * set_bits % 32;
}

struct place place_read(const struct operation *op, mfmasim_matrix matrix, struct element element)
{
    const struct instruction *in = op->instruction;

    if (matrix == MFMASIM_MATRIX_A && !in->sparse)
        element.block += op->abid - element.block % (1 << op->cbsz);

    struct place place = place_of(in, matrix, element);

    if (matrix == MFMASIM_MATRIX_B && in->has_blgp)
        place.lane = lane_under_blgp(op->blgp, place.lane);
    if (matrix == MFMASIM_MATRIX_INDEX)
        place.bit += index_set_bit(op);
    if (matrix >= MFMASIM_MATRIX_SCALE_A)
        place.bit += SCALE_BITS * op->scale[matrix - MFMASIM_MATRIX_SCALE_A].byte;
    return place;
}

bool is_negated(const struct operation *op, mfmasim_matrix matrix)
{
    return op->instruction->has_neg && matrix <= MFMASIM_MATRIX_C && (op->blgp >> matrix & 1);
}

struct range matrix_range(const struct operation *op, mfmasim_matrix matrix)
{
    const struct range ranges[] = {
        op->a, op->b, op->c, op->d, op->index, op->scale[0].range, op->scale[1].range};

    return ranges[matrix];
}
