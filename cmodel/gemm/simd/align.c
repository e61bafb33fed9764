/* The alignment and sum of products, for the general kernels of `late` and `fused`. */
#include "gemm/simd/general.h"

struct products {
    struct tile tile;
    int k, count, stride, bits;
};

/* For any products, from strips of doubles or of floats. */
SPECIALISED void sum_in_doubles(int mode, bool from_doubles, struct products all,
                                const double_tile top, double_tile sum)
{
#pragma GCC unroll 1
    for (ptrdiff_t row = 0; row < TILE_ROWS; row++, top += QUARTERS, sum += QUARTERS) {
        doubles total[QUARTERS] = {{0}};

        for (ptrdiff_t done = 0, k = all.k; done < all.count; done++, k += all.stride) {
#pragma GCC unroll 4
            for (int i = 0; i < QUARTERS; i++) {
                const doubles product =
                    from_doubles ? a_doubles(&all.tile, k, row) * b_doubles(&all.tile, k, i)
                                 : product_at(&all.tile, row, k, i);

                total[i] += round_to_integer(product * scale_below(top[i], all.bits), mode);
            }
        }
        for (int i = 0; i < QUARTERS; i++)
            sum[i] = total[i] * lsb_below(top[i], all.bits);
    }
}

/* Scales are held within these limits, so that they and the scaled products are normal floats.
 * Any smaller scale would round each product alike, as all are then below 1/4. Only products that
 * are all zero ask for a larger one. */
enum { LEAST_SCALE_BELOW = 4, MOST_SCALE = 127, WIDEST_SPAN = 90 };

static inline bool scales_as_floats(const struct tile *tile)
{
    return products_in_quick_range(tile) &&
           (tile->a->max_exp - tile->a->min_exp) + (tile->b->max_exp - tile->b->min_exp) <=
               WIDEST_SPAN;
}

SPECIALISED void sum_in_ints(int mode, struct products all, const double_tile top, double_tile sum)
{
    const int max_exp = max_int(all.tile.a->max_exp + all.tile.b->max_exp, QUICK_MIN_EXP);
    const ints least = (ints)float_power(ints_of(FLOAT_BIAS - max_exp - LEAST_SCALE_BELOW)),
               most = (ints)float_power(ints_of(FLOAT_BIAS + MOST_SCALE));
    const float *a = all.tile.a->value, *b = all.tile.b->value;
    ints total[2 * TILE_ROWS];
    float_tile scale;

    for (ptrdiff_t i = 0; i < 2L * TILE_ROWS; i++) {
        const floats wanted =
            narrowed(scale_below(top[2 * i], all.bits), scale_below(top[2 * i + 1], all.bits));

        scale[i / 2][i % 2] = (floats)ints_min(ints_max((ints)wanted, least), most);
    }
#pragma GCC unroll 1
    for (ptrdiff_t first = 0; first < TILE_ROWS; first += 2) {
        ints whole[VECTORS_AT_ONCE] = {{0}};

#pragma GCC unroll 2
        for (ptrdiff_t done = 0, k = all.k; done < all.count; done++, k += all.stride) {
            floats x[VECTORS_AT_ONCE];

            EACH_VECTOR x[i] =
                a_floats(a, k, first + i / 2) * b_floats(b, k, i % 2) * scale[first + i / 2][i % 2];
            EACH_VECTOR whole[i] = wrapping_add(
                whole[i], mode == ROUND_RZ ? truncated(x[i])
                                           : truncated(TO_INTEGER(ROUND_FLOATS, x[i], mode)));
        }
        EACH_VECTOR total[2 * first + i] = whole[i];
    }
    for (ptrdiff_t i = 0; i < 2L * TILE_ROWS; i++) {
        for (int side = 0; side < 2; side++)
            sum[2 * i + side] = to_doubles(total[i], side) * lsb_below(top[2 * i + side], all.bits);
    }
}

void sum_aligned(const struct tile *tile, int k, int count, int stride, const double_tile top,
                 double_tile sum)
{
    const struct mfmasim_unit *unit = tile->unit;
    const struct products all = {*tile, k, count, stride, unit->align_bits};

    if (tile->doubles)
        IN_MODE(unit->align_round, sum_in_doubles, true, all, top, sum);
    else if (scales_as_floats(tile) && aligns_in_ints(unit))
        IN_MODE(unit->align_round, sum_in_ints, all, top, sum);
    else
        IN_MODE(unit->align_round, sum_in_doubles, false, all, top, sum);
}
