/* The fixed family's kernel. Its strips hold doubles, and its register is the sum of two tiles. */
#include "gemm/simd/general.h"

enum { AS_THEY_ARE = -1 }; /* in place of a mode, where no product has bits below the register's */

/* A sum is a `high` that starts at a large offset, and so rounds to one fixed place, and a `low`
 * that gathers what that rounding leaves. */
SPECIALISED void add_product(int mode, doubles a, doubles b, int lsb, doubles *high, doubles *low)
{
    const doubles before = *high;

    if (mode != AS_THEY_ARE) {
        a = round_to_integer(a * double_power(-lsb) * b, mode);
        b = double_power(lsb);
    }
    *high = fused_doubles(a, b, before);
    *low += fused_doubles(a, b, before - *high);
}

/* `reach` is the largest magnitude of `high`'s share at the end of any block. */
SPECIALISED void sum_products(int mode, const struct tile *tile, int lsb, doubles offset,
                              double_tile sum[2], double_tile reach)
{
    const int block = tile->unit->block, depth = tile->depth;

    for (int row = 0; row < TILE_ROWS; row++) {
        doubles high[QUARTERS], low[QUARTERS] = {{0}}, most[QUARTERS] = {{0}};

        for (int i = 0; i < QUARTERS; i++)
            high[i] = offset;
        for (int k = 0; k < depth;) {
            for (const int end = k + block; k < end; k++) {
#pragma GCC unroll 4
                for (int i = 0; i < QUARTERS; i++)
                    add_product(mode, a_doubles(tile, k, row), b_doubles(tile, k, i), lsb, &high[i],
                                &low[i]);
            }
            for (int i = 0; i < QUARTERS; i++)
                most[i] = doubles_max(most[i], absolute(high[i] - offset));
        }
        for (int i = 0; i < QUARTERS; i++) {
            sum[0][row * QUARTERS + i] = high[i] - offset;
            sum[1][row * QUARTERS + i] = low[i];
            reach[row * QUARTERS + i] = most[i];
        }
    }
}

/* Takes a tile unless the register may overflow, or has more live bits than two doubles hold. */
bool PER_WIDTH(fixed_general)(const struct tile *tile)
{
    enum { CARRIES = 8, LOW_BELOW = DOUBLE_BITS - 1 - CARRIES };
    _Static_assert(MOST_DEPTH <= 1 << CARRIES, "a tile's sums need more carries");

    const struct bit_span span = unit_register(tile->unit);
    const int top = max_int(tile->a->max_exp + tile->b->max_exp + 2, span.lsb) + CARRIES + 1;
    const doubles offset = 3 * double_power(top), *c = (const doubles *)tile->c;
    const doubles limit = double_power(span.msb) * (1 - 0x1p-40) - double_power(top - LOW_BELOW);
    doubles *d = (doubles *)tile->d;
    double_tile sum[2], reach;
    longs trouble = {0};

    if (top - LOW_BELOW - max_int(products_lsb(tile), span.lsb) >= DOUBLE_BITS)
        return false;
    if (products_lsb(tile) >= span.lsb)
        sum_products(AS_THEY_ARE, tile, span.lsb, offset, sum, reach);
    else
        IN_MODE(tile->unit->align_round, sum_products, tile, span.lsb, offset, sum, reach);
    for (int i = 0; i < TILE_VECTORS; i++) {
        const doubles high = c[i], low = c[TILE_VECTORS + i];
        doubles carried, lost[2];

        d[i] = two_sum(high, sum[0][i], &carried);
        d[TILE_VECTORS + i] = two_sum(two_sum(low, carried, &lost[0]), sum[1][i], &lost[1]);
        trouble |=
            (lost[0] != 0) | (lost[1] != 0) | (absolute(high) + absolute(low) + reach[i] >= limit);
    }
    return !anywhere(trouble);
}
