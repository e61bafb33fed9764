/* The exact family's kernels, where no plain FMA will do. Their strips hold doubles. */
#include "gemm/simd/round.h"

enum { AS_F32 = -1 }; /* in place of a mode: to f32's 24 bits, nearest-even, in the quick range */

/* In integers: a conversion would raise the inexact flag. */
static inline doubles round_to_f32(doubles x)
{
    enum { DROP = DOUBLE_BITS - 1 - FLOAT_FRAC };
    const longs odd = top_bits((longs)x, DROP) & 1;

    return (doubles)(((longs)x + ((1 << (DROP - 1)) - 1) + odd) & -(1 << DROP));
}

static inline bool was_inexact(void)
{
    return _mm_getcsr() & _MM_EXCEPT_INEXACT;
}

/* The left or right half of a tile, in place in `d`. It gives up early on data that is hopeless. */
SPECIALISED void run_half(int mode, int block, const struct tile *tile, struct rounder *rounder,
                          int half)
{
    enum { TRIAL_BLOCKS = 4 };
    const int depth = tile->depth;
    doubles c[TILE_ROWS][2], *d = (doubles *)tile->d + 2L * half;
    struct rounder own = *rounder;

    own.flush = false;
#pragma GCC unroll 12
    for (int i = 0; i < 2 * TILE_ROWS; i++)
        c[i / 2][i % 2] = d[i / 2 * QUARTERS + i % 2];
    for (int k = 0, blocks = 0; k < depth; blocks++) {
        if (blocks == TRIAL_BLOCKS && was_inexact())
            return;
#pragma GCC unroll 1
        for (int done = 0; done == 0 || done < block; done++, k++) {
            const doubles left = b_doubles(tile, k, 2L * half),
                          right = b_doubles(tile, k, 2L * half + 1);

#pragma GCC unroll 6
            for (int row = 0; row < TILE_ROWS; row++) {
                c[row][0] = fused_doubles(a_doubles(tile, k, row), left, c[row][0]);
                c[row][1] = fused_doubles(a_doubles(tile, k, row), right, c[row][1]);
            }
        }
#pragma GCC unroll 6
        for (int row = 0; row < TILE_ROWS; row++) {
            for (int i = 0; mode == AS_F32 && i < 2; i++)
                c[row][i] = round_to_f32(c[row][i]);
            if (mode != AS_F32)
                round_half_row(mode, &own, 2 * row + half, draw_of_block(tile, blocks), c[row]);
        }
    }
#pragma GCC unroll 12
    for (int i = 0; i < 2 * TILE_ROWS; i++)
        d[i / 2 * QUARTERS + i % 2] = c[i / 2][i % 2];
    rounder->largest = own.largest;
}

/* Not inlined, so that no operation moves out from under the flag. */
__attribute__((noinline)) static void run_half_in_mode(struct tile tile, struct rounder *rounder,
                                                       int mode, int half)
{
    const int block = tile.unit->block;

    if (mode == AS_F32)
        run_half(AS_F32, block, &tile, rounder, half);
    else if (mode == ROUND_SR)
        run_half(ROUND_SR, block, &tile, rounder, half);
    else
        IN_MODE(mode, run_half, block, &tile, rounder, half);
}

/* With more bits in a product, a result in the quick range could still be subnormal. */
static bool is_plain_f32(const struct tile *tile)
{
    return rounds_as_f32(tile->unit) && products_fit_floats(tile->unit) && in_quick_range(tile);
}

/* A block's sum nearly always fits a double, and the processor's inexact flag says whether all did.
 */
bool PER_WIDTH(exact_quick)(const struct tile *tile)
{
    key_tile seeds;
    struct rounder rounder = rounder_of(tile, seeds);
    const int mode = is_plain_f32(tile) ? AS_F32 : rounder.mode;

    if (rounder.flush && mode != AS_F32)
        return false;
    start_from_c(tile);
    _mm_setcsr(DEFAULT_MODE);
    for (int half = 0; half < 2; half++) {
        run_half_in_mode(*tile, &rounder, mode, half);
        if (was_inexact())
            return false;
    }
    return stayed_in_range(&rounder, &tile->unit->out);
}

static void add_product(const struct tile *tile, int k, struct rounder *rounder, double_tile c)
{
    (void)rounder;
    for (int row = 0; row < TILE_ROWS; row++) {
        for (int i = 0; i < QUARTERS; i++, c++)
            *c = add_to_odd(*c, a_doubles(tile, k, row) * b_doubles(tile, k, i));
    }
}

/* A block's sum rounded to odd, from two doubles: the running sum, and the sum of its errors. */
static void add_block(const struct tile *tile, int k, struct rounder *rounder, double_tile c)
{
    const int end = k + tile->unit->block;
    double_tile lacking;

    (void)rounder;
    for (int row = 0; row < TILE_ROWS; row++) {
        doubles sum[QUARTERS], errors[QUARTERS] = {{0}};

        for (int i = 0; i < QUARTERS; i++)
            sum[i] = c[row * QUARTERS + i];
        for (int at = k; at < end; at++) {
#pragma GCC unroll 4
            for (int i = 0; i < QUARTERS; i++) {
                /* two_sum of a product, with half of its steps on the multipliers. */
                const doubles a = a_doubles(tile, at, row), b = b_doubles(tile, at, i);
                const doubles next = fused_doubles(a, b, sum[i]), back = sum[i] - next;

                errors[i] = fused_doubles(fused_doubles(a, b, back) + (sum[i] - (next + back)),
                                          doubles_of(-1), errors[i]);
                sum[i] = next;
            }
        }

        /* Negated errors start from +0 and stay there, so that a sum of -0 keeps its sign. */
        for (int i = 0; i < QUARTERS; i++) {
            c[row * QUARTERS + i] = sum[i];
            lacking[row * QUARTERS + i] = -errors[i];
        }
    }
    for (int i = 0; i < TILE_VECTORS; i++)
        c[i] = add_to_odd(c[i], lacking[i]);
}

/* Where the errors may not add up exactly, rounds from both ends of what their sum can be. If the
 * two differ, the result counts as out of range. */
static void add_block_bounded(const struct tile *tile, int k, struct rounder *rounder,
                              double_tile c)
{
    const uint32_t draw = draw_of_block(tile, k / tile->unit->block);
    double_tile low;

    for (int i = 0; i < TILE_VECTORS; i++) {
        doubles sum = c[i], errors = doubles_of(0), lost = doubles_of(0), error, second;

        for (int at = k; at < k + tile->unit->block; at++) {
            sum = two_sum(
                sum, a_doubles(tile, at, i / QUARTERS) * b_doubles(tile, at, i % QUARTERS), &error);
            errors = two_sum(errors, -error, &second);
            lost += absolute(second);
        }

        const doubles doubt = where(lost != 0, 2 * lost + absolute(errors) * 0x1p-50);

        low[i] = add_to_odd(sum, -(errors + doubt));
        c[i] = add_to_odd(sum, -(errors - doubt));
    }
    round_tile(rounder, draw, low);
    round_tile(rounder, draw, c);
    for (int i = 0; i < TILE_VECTORS; i++)
        rounder->largest =
            larger_power(rounder->largest, where((longs)low[i] != (longs)c[i], double_power(1000)));
}

/* The errors add up exactly if all bits in the tile lie within two doubles, less room for carries.
 */
bool PER_WIDTH(exact_general)(const struct tile *tile)
{
    enum { SPAN = 2 * DOUBLE_BITS - 8, GROWTH = 16 };
    const struct mfmasim_unit *unit = tile->unit;
    const int top = max_int(tile->a->max_exp + tile->b->max_exp + GROWTH, -500);

    if (unit->block == 1)
        return run_general(tile, add_product);
    if (top - products_lsb(tile) > SPAN ||
        !tile_within(tile->c, top - SPAN + unit->out.frac_bits, top - 1))
        return run_general(tile, add_block_bounded);
    return run_general(tile, add_block);
}
