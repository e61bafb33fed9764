/* Kernels that are plain chains of the processor's fused multiply-adds. */
#include "gemm/simd/general.h"

static void run_floats(const struct tile *tile, float_tile sums)
{
    const float *a = tile->a->value, *b = tile->b->value;
    float_tile c;

    for (int i = 0; i < 2 * TILE_ROWS; i++)
        c[i / 2][i % 2] = sums[i / 2][i % 2];

    for (int k = 0, depth = tile->depth; k < depth; k++) {
        const floats left = b_floats(b, k, 0), right = b_floats(b, k, 1);

#pragma GCC unroll 6
        for (int row = 0; row < TILE_ROWS; row++) {
            c[row][0] = fused_floats(a_floats(a, k, row), left, c[row][0]);
            c[row][1] = fused_floats(a_floats(a, k, row), right, c[row][1]);
        }
    }
    for (int i = 0; i < 2 * TILE_ROWS; i++)
        sums[i / 2][i % 2] = c[i / 2][i % 2];
}

/* An overflow stays infinite or NaN to the end, where it is seen. */
bool PER_WIDTH(fma_f32)(const struct tile *tile)
{
    float_tile c;

    tile_to_floats(tile->c, c);
    run_floats(tile, c);
    tile_from_floats(c, tile->d);
    return tile_within(tile->d, -1022, 1023);
}

/* A tile's products add up to less than 2^23, which floats count exactly. */
bool PER_WIDTH(fma_integer)(const struct tile *tile)
{
    float_tile sums = {{{0}}};

    if (!tile_within(tile->c, 0, 30))
        return false;
    run_floats(tile, sums);
    tile_from_floats(sums, tile->d);
    for (int i = 0; i < TILE_SIZE; i++)
        tile->d[i] += tile->c[i];
    return true;
}

bool PER_WIDTH(fma_f64)(const struct tile *tile)
{
    const double *a = tile->a->value;
    const doubles *b = tile->b->value;
    doubles finite = doubles_of(0);

    for (ptrdiff_t first = 0; first < QUARTERS; first += 2) {
        doubles c[TILE_ROWS][2];

        for (int i = 0; i < 2 * TILE_ROWS; i++)
            c[i / 2][i % 2] = ((const doubles *)tile->c)[i / 2 * QUARTERS + i % 2 + first];
        for (ptrdiff_t k = 0; k < tile->depth; k++) {
#pragma GCC unroll 12
            for (int i = 0; i < 2 * TILE_ROWS; i++)
                c[i / 2][i % 2] = fused_doubles(doubles_of(a[k * TILE_ROWS + i / 2]),
                                                b[k * QUARTERS + first + i % 2], c[i / 2][i % 2]);
        }
        for (int i = 0; i < 2 * TILE_ROWS; i++) {
            ((doubles *)tile->d)[i / 2 * QUARTERS + i % 2 + first] = c[i / 2][i % 2];
            finite += c[i / 2][i % 2] * 0.0; /* NaN if it is not */
        }
    }
    return !anywhere(finite != 0);
}
