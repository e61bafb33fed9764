/* The pairwise family's kernels. */
#include "gemm/simd/round.h"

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

/* A tree is finished as soon as its right branch is, so only one node of each level waits. */
static void add_block(const struct tile *tile, int k, struct rounder *rounder, double_tile c)
{
    enum { LEVELS = 7 };
    _Static_assert(MAX_BLOCK < 1 << LEVELS, "a block's tree needs more levels");
    double_tile node[LEVELS];
    int waiting = 0;

    for (int done = 1; done <= tile->unit->block; done++, waiting++) {
        for (int i = 0; i < TILE_VECTORS; i++)
            node[waiting][i] = product_at(tile, i / QUARTERS, k + done - 1, i % QUARTERS);
        round_tile(rounder, 0, node[waiting]);
        for (int branches = done; branches % 2 == 0; branches /= 2) {
            waiting--;
            for (int i = 0; i < TILE_VECTORS; i++)
                node[waiting][i] = add_to_odd(node[waiting][i], node[waiting + 1][i]);
            round_tile(rounder, 0, node[waiting]);
        }
    }
    for (int i = 0; i < TILE_VECTORS; i++)
        c[i] = add_to_odd(node[0][i], c[i]);
}

bool PER_WIDTH(pairwise_general)(const struct tile *tile)
{
    return run_general(tile, add_block);
}
