/* The late family's kernels. */
#include "gemm/simd/general.h"

/* CDNA3's widths, for which the quick kernel is written. */
enum { ALIGN_BITS = 24, NORM_BITS = 31 };

/* The quick kernel counts c on the products' grid, where it must stay a float. So it takes a tile
 * only if c and the products lie between these distances from the largest product's exponent. */
enum { WINDOW_BELOW = 72, WINDOW_ABOVE = 28 };

static inline int lowest_exp(const struct tile *tile)
{
    return max_int(tile->a->max_exp + tile->b->max_exp - WINDOW_BELOW, QUICK_MIN_EXP);
}

static bool in_window(const struct tile *tile)
{
    const int lowest = lowest_exp(tile);

    return products_in_quick_range(tile) && tile->a->min_exp + tile->b->min_exp >= lowest &&
           tile_within(tile->c, lowest,
                       min_int(lowest + WINDOW_BELOW + WINDOW_ABOVE, QUICK_MAX_C_EXP));
}

enum { MOST_GROUPS = 2 };

/* Steps 4 and 5, counted in units of `sum`, 2^-24 of its exponent field `sum_exp`. The cut at 32
 * bits below c's exponent never shows: it is either finer than the sum's grid or than step 5's. */
SPECIALISED void join_c(floats *c, const ints *sum, const ints *sum_exp, int c_cutoff)
{
    floats kept_c[VECTORS_AT_ONCE], near[VECTORS_AT_ONCE];
    ints cut[VECTORS_AT_ONCE], rest[VECTORS_AT_ONCE];

    EACH_VECTOR kept_c[i] = c_cutoff == UNSET
                                ? c[i]
                                : (floats)((ints)c[i] & ~(sum_exp[i] - exp_field(c[i]) > c_cutoff));
    EACH_VECTOR kept_c[i] *= float_power(2 * FLOAT_BIAS + ALIGN_BITS - sum_exp[i]);
    EACH_VECTOR kept_c[i] = ROUND_FLOATS(kept_c[i], _MM_FROUND_TO_NEG_INF);

    /* Where c is the larger, the total is `near` and an exact rest. Step 5 cuts the rest 31 bits
     * below near's leading bit. A negative power of two counts to the binade below it. */
    EACH_VECTOR near[i] = kept_c[i] + to_floats(sum[i]);
    EACH_VECTOR cut[i] = (ints)near[i] + ((ints)near[i] >> 31);
    EACH_VECTOR cut[i] = (ints)INTRINSIC(subs_epu16)((raw)exp_field((floats)cut[i]),
                                                     (raw)ints_of(FLOAT_BIAS + NORM_BITS));
    EACH_VECTOR rest[i] =
        (sum[i] & left_shift(ints_of(-1), cut[i])) - truncated(near[i] - kept_c[i]);
    EACH_VECTOR near[i] += to_floats(rest[i]);

    /* Where c is below 2^30, the total is an integer that step 5 does not cut. */
    EACH_VECTOR rest[i] = truncated(kept_c[i]);
    EACH_VECTOR near[i] = if_negative(wrapping_add(rest[i], ints_of(1 << 30)), near[i],
                                      to_floats(wrapping_add(rest[i], sum[i])));
    EACH_VECTOR c[i] = near[i] * float_power(sum_exp[i] - ALIGN_BITS);
}

/* The exponent fields that a row's groups align to, the window's lowest where all products are
 * zero. */
SPECIALISED void find_exps(const struct tile *tile, int row, int k, int block, int groups,
                           ints exp[MOST_GROUPS][2])
{
    for (int group = 0; group < groups; group++) {
        const shorts largest = largest_exps(tile, row, k + group, block / groups, groups);
        const shorts field = shorts_max(largest, shorts_of(lowest_exp(tile))) + FLOAT_BIAS;

        exp[group][0] = exps_of_half(field, 0);
        exp[group][1] = exps_of_half(field, 1);
    }
}

/* Steps 2 and 3. */
SPECIALISED void sum_products(const struct tile *tile, ptrdiff_t row, int k, int block, int groups,
                              ints exp[MOST_GROUPS][2], ints merged[2], ints merged_exp[2])
{
    ints sum[MOST_GROUPS][2] = {{{0}}};

    for (int group = 0; group < groups; group++) {
        const floats scale[2] = {float_power(2 * FLOAT_BIAS + ALIGN_BITS - exp[group][0]),
                                 float_power(2 * FLOAT_BIAS + ALIGN_BITS - exp[group][1])};

        add_truncated(tile, row, k + group, block / groups, groups, scale, sum[group]);
    }
    for (int half = 0; half < 2; half++) {
        const ints even = exp[0][half], odd = exp[groups - 1][half], larger = ints_max(even, odd);

        merged_exp[half] = groups == 1 ? even : larger;
        merged[half] = groups == 1 ? sum[0][half]
                                   : floor_shift(sum[0][half], larger - even) +
                                         floor_shift(sum[1][half], larger - odd);
    }
}

/* Three short passes over independent rows keep more work in flight than one long one. */
SPECIALISED void run_blocks(const struct tile *tile, float_tile c, int block, int groups,
                            int c_cutoff)
{
    for (int k = 0; k < tile->depth; k += block) {
        ints group_exp[TILE_ROWS][MOST_GROUPS][2], sum[2 * TILE_ROWS], exp[2 * TILE_ROWS];

#pragma GCC unroll 1
        for (int row = 0; row < TILE_ROWS; row++)
            find_exps(tile, row, k, block, groups, group_exp[row]);
#pragma GCC unroll 1
        for (ptrdiff_t row = 0; row < TILE_ROWS; row++)
            sum_products(tile, row, k, block, groups, group_exp[row], sum + 2 * row, exp + 2 * row);
#pragma GCC unroll 1
        for (int i = 0; i < 2 * TILE_ROWS; i += VECTORS_AT_ONCE)
            join_c((floats *)c + i, sum + i, exp + i, c_cutoff);
    }
}

bool PER_WIDTH(late_quick)(const struct tile *tile)
{
    const struct mfmasim_unit *unit = tile->unit;
    const struct tile own = *tile;
    float_tile c;

    if (!in_window(tile))
        return false;
    tile_to_floats(tile->c, c);
    if (unit->block == 8 && unit->groups == 1 && unit->c_cutoff == UNSET)
        run_blocks(&own, c, 8, 1, UNSET);
    else if (unit->block == 4 && unit->groups == 1 && unit->c_cutoff == UNSET)
        run_blocks(&own, c, 4, 1, UNSET);
    else if (unit->block == 16 && unit->groups == 2)
        run_blocks(&own, c, 16, 2, unit->c_cutoff);
    else
        run_blocks(&own, c, unit->block, unit->groups, unit->c_cutoff);
    tile_from_floats(c, tile->d);
    return true;
}

static doubles group_sum(const struct tile *tile, int row, int k, int quarter, doubles top)
{
    const struct mfmasim_unit *unit = tile->unit;
    const doubles lsb = top * double_power(-unit->align_bits), scale = inverse_power(lsb);
    doubles sum = doubles_of(0);

    for (int i = 0; i < unit->block; i += unit->groups)
        sum += round_to_integer(product_at(tile, row, k + i, quarter) * scale, unit->align_round);
    return sum * lsb;
}

static void add_block(const struct tile *tile, int row, int k, doubles c[QUARTERS],
                      doubles *largest)
{
    const struct mfmasim_unit *unit = tile->unit;
    const int mode = unit->merge_round;
    shorts group_exps[MAX_BLOCK], sum_exps = shorts_of(2 * ZERO_EXP);

    for (int group = 0; group < unit->groups; group++) {
        group_exps[group] =
            largest_exps(tile, row, k + group, unit->block / unit->groups, unit->groups);
        sum_exps = shorts_max(sum_exps, group_exps[group]);
    }
    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        const doubles sum_top = powers_of_quarter(sum_exps, quarter),
                      c_top = power_of(&unit->out, c[quarter]);
        const doubles top = doubles_max(sum_top, c_top);
        doubles sum = doubles_of(0), addend = c[quarter];

        for (int group = 0; group < unit->groups; group++) {
            const doubles part = group_sum(tile, row, k + group, quarter,
                                           powers_of_quarter(group_exps[group], quarter));

            sum += unit->groups == 1 ? part : keep_below(part, sum_top, unit->align_bits, mode);
        }
        if (unit->c_cutoff != UNSET)
            addend = where(top <= c_top * double_power(unit->c_cutoff), addend);
        sum = keep_below(sum, top, unit->sum_bits, mode) +
              keep_below(addend, top, unit->c_bits, mode);
        sum = keep_below(sum, power_of(&unit->out, sum), unit->norm_bits, mode);
        c[quarter] = round_to_out(unit, sum, largest) + 0.0; /* never -0 */
    }
}

bool PER_WIDTH(late_general)(const struct tile *tile)
{
    const bool product_may_overflow =
        tile->a->max_exp + tile->b->max_exp >= format_max_exp(&tile->unit->out);

    return !product_may_overflow && run_general(tile, add_block);
}
