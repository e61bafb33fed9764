/* The pairwise family's kernels. */
#include "gemm/simd/general.h"

/* The tree's adders are IEEE's, and its products exact, so a pair is a multiply and an FMA. */
SPECIALISED void run_blocks(const struct tile *tile, float_tile c, int block)
{
    const float *a = tile->a->value, *b = tile->b->value;
    const int depth = tile->depth;

    for (int k = 0; k < depth; k += block) {
        floats y[4][2];

        for (int i = 0; i < 2 * block; i++)
            y[i / 2][i % 2] = b_floats(b, k + i / 2, i % 2);
#pragma GCC unroll 6
        for (int row = 0; row < TILE_ROWS; row++) {
            floats pair[2][2];

            for (int i = 0; i < block; i += 2) {
                const floats first = a_floats(a, k + i, row), second = a_floats(a, k + i + 1, row);

                for (int half = 0; half < 2; half++)
                    pair[i / 2][half] = fused_floats(second, y[i + 1][half], first * y[i][half]);
            }
            for (int half = 0; half < 2; half++)
                c[row][half] += block == 2 ? pair[0][half] : pair[0][half] + pair[1][half];
        }
    }
}

bool PER_WIDTH(pairwise_quick)(const struct tile *tile)
{
    float_tile c;

    if (!in_quick_range(tile))
        return false;
    tile_to_floats(tile->c, c);
    if (tile->unit->block == 2)
        run_blocks(tile, c, 2);
    else
        run_blocks(tile, c, 4);
    tile_from_floats(c, tile->d);
    return true;
}

static void add_block(const struct tile *tile, int row, int k, doubles c[QUARTERS],
                      doubles *largest)
{
    const struct mfmasim_unit *unit = tile->unit;

    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        doubles node[MAX_BLOCK];

        node[0] = round_to_out(unit, product_at(tile, row, k, quarter), largest);
        for (int i = 1; i < unit->block; i++)
            node[i] = round_to_out(unit, product_at(tile, row, k + i, quarter), largest);
        for (int count = unit->block / 2; count > 0; count /= 2) {
            for (ptrdiff_t i = 0; i < count; i++)
                node[i] = round_to_out(unit, add_to_odd(node[2 * i], node[2 * i + 1]), largest);
        }
        c[quarter] = round_to_out(unit, add_to_odd(node[0], c[quarter]), largest);
    }
}

bool PER_WIDTH(pairwise_general)(const struct tile *tile)
{
    return run_general(tile, add_block);
}
