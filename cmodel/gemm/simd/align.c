/* The alignment and sum of products, for the general kernels of `late` and `fused`. */
#include "gemm/simd/general.h"

struct products {
    const struct tile *tile;
    int k, count, stride, bits;
};

/* For any products. */
SPECIALISED void sum_in_doubles(int mode, struct products all, const double_tile top,
                                double_tile sum)
{
    for (ptrdiff_t row = 0; row < TILE_ROWS; row++, top += QUARTERS, sum += QUARTERS) {
        doubles total[QUARTERS] = {{0}};

        for (int i = 0; i < all.count; i++) {
            for (int quarter = 0; quarter < QUARTERS; quarter++)
                total[quarter] +=
                    round_to_integer(product_at(all.tile, row, all.k + i * all.stride, quarter) *
                                         scale_below(top[quarter], all.bits),
                                     mode);
        }
        for (int quarter = 0; quarter < QUARTERS; quarter++)
            sum[quarter] = total[quarter] * lsb_below(top[quarter], all.bits);
    }
}

/* Scales are held within these limits, so that they and the scaled products are normal floats.
 * Any smaller scale would round each product alike, as all are then below 1/4. Only products that
 * are all zero ask for a larger one. */
enum { LEAST_SCALE_BELOW = 4, MOST_SCALE = 127, WIDEST_SPAN = 90 };

static inline bool align_as_floats(const struct tile *tile)
{
    return products_fit_floats(tile->unit) && products_in_quick_range(tile) &&
           (tile->a->max_exp - tile->a->min_exp) + (tile->b->max_exp - tile->b->min_exp) <=
               WIDEST_SPAN;
}

/* The terms are floats. They add up as 32-bit integers if `narrow`, and else as doubles. */
SPECIALISED void sum_in_floats(int mode, bool narrow, struct products all, const double_tile top,
                               double_tile sum)
{
    const int max_exp = max_int(all.tile->a->max_exp + all.tile->b->max_exp, QUICK_MIN_EXP);
    const doubles least = double_power(-max_exp - LEAST_SCALE_BELOW),
                  most = double_power(MOST_SCALE);
    const float *a = all.tile->a->value, *b = all.tile->b->value;
    float_tile scale;

    for (ptrdiff_t i = 0; i < 2L * TILE_ROWS; i++) {
        doubles held[2];

        for (int side = 0; side < 2; side++)
            held[side] =
                doubles_min(doubles_max(scale_below(top[2 * i + side], all.bits), least), most);
        scale[i / 2][i % 2] = narrowed(held[0], held[1]);
    }
#pragma GCC unroll 1
    for (ptrdiff_t row = 0; row < TILE_ROWS; row++, top += QUARTERS, sum += QUARTERS) {
        ints whole[2] = {{0}};
        doubles total[QUARTERS] = {{0}};

#pragma GCC unroll 2
        for (ptrdiff_t i = 0, k = all.k; i < all.count; i++, k += all.stride) {
            for (ptrdiff_t half = 0; half < 2; half++) {
                const floats x = a_floats(a, k, row) * b_floats(b, k, half) * scale[row][half];
                const floats term = TO_INTEGER(ROUND_FLOATS, x, mode);

                if (narrow)
                    whole[half] = wrapping_add(whole[half], truncated(mode == ROUND_RZ ? x : term));
                for (int side = 0; !narrow && side < 2; side++) /* the adders are busy converting */
                    total[2 * half + side] =
                        fused_doubles(widened(term, side), doubles_of(1), total[2 * half + side]);
            }
        }
        for (int quarter = 0; quarter < QUARTERS; quarter++)
            sum[quarter] = (narrow ? to_doubles(whole[quarter / 2], quarter % 2) : total[quarter]) *
                           lsb_below(top[quarter], all.bits);
    }
}

void sum_aligned(const struct tile *tile, int k, int count, int stride, const double_tile top,
                 double_tile sum)
{
    const struct mfmasim_unit *unit = tile->unit;
    const struct products all = {tile, k, count, stride, unit->align_bits};

    /* Rounding up can make a term as large as 4, which no product is. */
    const int needed =
        all.bits + 2 + carry_bits(count) + (unit->align_round != ROUND_RZ && all.bits < FLOAT_FRAC);

    if (!align_as_floats(tile))
        IN_MODE(unit->align_round, sum_in_doubles, all, top, sum);
    else if (needed <= 31 && !watches_inexact(unit))
        IN_MODE(unit->align_round, sum_in_floats, true, all, top, sum);
    else
        IN_MODE(unit->align_round, sum_in_floats, false, all, top, sum);
}
