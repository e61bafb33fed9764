/* The kernels of the exact family with blocks of several products. Their strips hold doubles. */
#include "gemm/simd/general.h"

static inline doubles a_doubles(const struct tile *tile, ptrdiff_t k, ptrdiff_t row)
{
    return doubles_of(((const double *)tile->a->value)[k * TILE_ROWS + row]);
}

static inline doubles b_doubles(const struct tile *tile, ptrdiff_t k, ptrdiff_t quarter)
{
    return ((const doubles *)tile->b->value)[k * QUARTERS + quarter];
}

/* To f32's 24 bits, nearest-even, in integers: a conversion would raise the inexact flag. */
static inline doubles round_to_f32(doubles x)
{
    enum { DROP = DOUBLE_BITS - 1 - FLOAT_FRAC };
    const longs odd = top_bits((longs)x, DROP) & 1;

    return (doubles)(((longs)x + ((1 << (DROP - 1)) - 1) + odd) & -(1 << DROP));
}

/* Not inlined, so that no operation moves out from under the flag. */
__attribute__((noinline)) static void run_half(struct tile tile, int first_quarter)
{
    const int block = tile.unit->block;
    doubles c[TILE_ROWS][2];

    for (int i = 0; i < 2 * TILE_ROWS; i++)
        c[i / 2][i % 2] = ((const doubles *)tile.c)[i / 2 * QUARTERS + first_quarter + i % 2];
    for (int k = 0; k < tile.depth;) {
        for (const int end = k + block; k < end; k++) {
            const doubles left = b_doubles(&tile, k, first_quarter),
                          right = b_doubles(&tile, k, first_quarter + 1);

#pragma GCC unroll 6
            for (int row = 0; row < TILE_ROWS; row++) {
                c[row][0] = fused_doubles(a_doubles(&tile, k, row), left, c[row][0]);
                c[row][1] = fused_doubles(a_doubles(&tile, k, row), right, c[row][1]);
            }
        }
#pragma GCC unroll 12
        for (int i = 0; i < 2 * TILE_ROWS; i++)
            c[i / 2][i % 2] = round_to_f32(c[i / 2][i % 2]);
    }
    for (int i = 0; i < 2 * TILE_ROWS; i++)
        ((doubles *)tile.d)[i / 2 * QUARTERS + first_quarter + i % 2] = c[i / 2][i % 2];
}

/* A block's sum nearly always fits a double, and the processor's inexact flag says whether all did.
 */
bool PER_WIDTH(exact_quick)(const struct tile *tile)
{
    if (!in_quick_range(tile))
        return false;
    _mm_setcsr(DEFAULT_MODE);
    for (int quarter = 0; quarter < QUARTERS; quarter += 2) {
        run_half(*tile, quarter);
        if (_mm_getcsr() & _MM_EXCEPT_INEXACT)
            return false;
    }
    return true;
}

/* A block's sum rounded to odd, from two doubles: the running sum, and the sum of its errors. */
SPECIALISED void sum_block(const struct tile *tile, int row, int k, const doubles c[QUARTERS],
                           doubles sum[QUARTERS])
{
    doubles errors[QUARTERS] = {{0}};

    for (int quarter = 0; quarter < QUARTERS; quarter++)
        sum[quarter] = c[quarter];
    for (int i = k; i < k + tile->unit->block; i++) {
#pragma GCC unroll 4
        for (int quarter = 0; quarter < QUARTERS; quarter++) {
            doubles error;

            sum[quarter] = two_sum(sum[quarter],
                                   a_doubles(tile, i, row) * b_doubles(tile, i, quarter), &error);
            errors[quarter] -= error;
        }
    }

    /* Negated errors start from +0 and stay there, so that a sum of -0 keeps its sign. */
    for (int quarter = 0; quarter < QUARTERS; quarter++)
        sum[quarter] = add_to_odd(sum[quarter], -errors[quarter]);
}

SPECIALISED void add_block(const struct tile *tile, int row, int k, doubles c[QUARTERS],
                           doubles *largest)
{
    doubles sum[QUARTERS];

    sum_block(tile, row, k, c, sum);
    for (int quarter = 0; quarter < QUARTERS; quarter++)
        c[quarter] = round_to_out(tile->unit, sum[quarter], largest);
}

/* In the quick range, where nothing overflows. */
SPECIALISED void add_block_in_f32(const struct tile *tile, int row, int k, doubles c[QUARTERS],
                                  doubles *largest)
{
    doubles sum[QUARTERS];

    (void)largest;
    sum_block(tile, row, k, c, sum);
    for (int quarter = 0; quarter < QUARTERS; quarter++)
        c[quarter] = round_to_f32(sum[quarter]);
}

/* Where the errors may not add up exactly, rounds from both ends of what their sum can be. If the
 * two differ, the result counts as out of range. */
static void add_block_bounded(const struct tile *tile, int row, int k, doubles c[QUARTERS],
                              doubles *largest)
{
    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        doubles sum = c[quarter], errors = doubles_of(0), lost = doubles_of(0), error, second;

        for (int i = k; i < k + tile->unit->block; i++) {
            sum = two_sum(sum, a_doubles(tile, i, row) * b_doubles(tile, i, quarter), &error);
            errors = two_sum(errors, -error, &second);
            lost += absolute(second);
        }

        const doubles doubt = where(lost != 0, 2 * lost + absolute(errors) * 0x1p-50);
        const doubles low = round_to_out(tile->unit, add_to_odd(sum, -(errors + doubt)), largest);

        c[quarter] = round_to_out(tile->unit, add_to_odd(sum, -(errors - doubt)), largest);
        *largest += where((longs)low != (longs)c[quarter], double_power(1000));
    }
}

/* The errors add up exactly if all bits in the tile lie within two doubles, less room for carries.
 */
bool PER_WIDTH(exact_general)(const struct tile *tile)
{
    enum { SPAN = 2 * DOUBLE_BITS - 8, GROWTH = 16 };
    const struct mfmasim_unit *unit = tile->unit;
    const int lsb = tile->a->min_exp + tile->b->min_exp - unit->a.frac_bits - unit->b.frac_bits;
    const int top = max_int(tile->a->max_exp + tile->b->max_exp + GROWTH, -500);

    /* A single product leaves a single error. */
    if (unit->block > 1 &&
        (top - lsb > SPAN || !tile_within(tile->c, top - SPAN + unit->out.frac_bits, top - 1)))
        return run_general(tile, add_block_bounded);
    if (rounds_as_f32(unit) && products_fit_floats(unit) && in_quick_range(tile))
        return run_general(tile, add_block_in_f32);
    return run_general(tile, add_block);
}
