/* The late family's kernels. */
#include "gemm/simd/round.h"

/* The widths of CDNA3 and CDNA4 from step 3 on, for which the quick kernel is written. */
enum { MERGE_BITS = 24, NORM_BITS = 31 };

/* How a block's products form groups. */
struct groups {
    int block, groups;
    bool runs;
};

static inline struct groups grouping_of(const struct mfmasim_unit *unit)
{
    return (struct groups){unit->block, unit->groups,
                           unit->groups > 1 && unit->group_by == GROUP_BY_RUN};
}

SPECIALISED int group_size(struct groups grouping)
{
    return grouping.block / grouping.groups;
}

SPECIALISED int group_start(struct groups grouping, int group)
{
    return grouping.runs ? group * group_size(grouping) : group;
}

SPECIALISED int group_stride(struct groups grouping)
{
    return grouping.runs ? 1 : grouping.groups;
}

/* The quick kernel counts c on the products' grid, where it must stay a float. So it takes a tile
 * only if c and the products lie at most so far below the largest product's exponent. */
enum { WINDOW_BELOW = 72 };

static inline int lowest_exp(const struct tile *tile)
{
    return max_int(tile->a->max_exp + tile->b->max_exp - WINDOW_BELOW, QUICK_MIN_EXP);
}

static bool in_window(const struct tile *tile)
{
    const int lowest = lowest_exp(tile);

    return products_in_quick_range(tile) && tile->a->min_exp + tile->b->min_exp >= lowest &&
           tile_within(tile->c, lowest, QUICK_MAX_C_EXP);
}

/* The quick kernel's exponents of products are raised by HEADROOM, which is how far c can lie above
 * them and still be a 30-bit integer on their grid. Sums stay below MOST_SUM. */
enum { HEADROOM = 5, MOST_SUM = 7 << 27 };

/* Steps 4 and 5 in 32-bit integers. Beside a larger c the grid grows coarser, and the sum drops
 * bits. The total then has 27 bits or more, so those bits can only break a tie, and they do that
 * if they are within NORM_BITS of its leading bit. The cut at 32 bits below c's exponent never
 * shows: it is either finer than the sum's grid or than step 5's. */
SPECIALISED void join_c(floats *c, const ints *sum, const ints *sum_power, int c_cutoff)
{
    ints top[VECTORS_AT_ONCE], drop[VECTORS_AT_ONCE], total[VECTORS_AT_ONCE];
    words dropped[VECTORS_AT_ONCE], size[VECTORS_AT_ONCE];

    EACH_VECTOR top[i] = ints_max(power_bits(c[i]), sum_power[i]);
    if (c_cutoff != UNSET) {
        const int apart = min_int(c_cutoff + HEADROOM, 0xff) << FLOAT_FRAC;

        EACH_VECTOR c[i] = (floats)((ints)c[i] & ~(top[i] - power_bits(c[i]) > apart));
    }
    EACH_VECTOR drop[i] = (top[i] - sum_power[i]) >> FLOAT_FRAC;
    EACH_VECTOR total[i] = floored(c[i] * power_over(MERGE_BITS + HEADROOM, top[i]));
    EACH_VECTOR total[i] = wrapping_add(total[i], floor_shift(sum[i], drop[i]));
    EACH_VECTOR dropped[i] = (words)left_shift(sum[i], (NORM_BITS + 1) - drop[i]);
    EACH_VECTOR size[i] = magnitudes(total[i]);

    /* x has a higher leading bit than y just if (x & ~y) > y. */
    EACH_VECTOR total[i] = odd_where_above(total[i], dropped[i] & ~size[i], size[i]);
    EACH_VECTOR c[i] =
        to_floats(total[i]) * (floats)(top[i] - ((MERGE_BITS + HEADROOM) << FLOAT_FRAC));
}

/* The powers of two that each group aligns to, the window's lowest where all products are zero. */
SPECIALISED void find_exps(const struct tile *tile, int k, struct groups grouping,
                           ints exp[][2 * TILE_ROWS])
{
#pragma GCC unroll 1
    for (ptrdiff_t row = 0; row < TILE_ROWS; row += 2) {
        for (int group = 0; group < grouping.groups; group++)
            largest_powers(tile, row, k + group_start(grouping, group), group_size(grouping),
                           group_stride(grouping), lowest_exp(tile), HEADROOM,
                           exp[group] + 2 * row);
    }
}

/* Steps 2 and 3. */
SPECIALISED void sum_products(const struct tile *tile, ptrdiff_t row, int k, struct groups grouping,
                              int align_bits, ints exp[][2 * TILE_ROWS], ints merged[2],
                              ints merged_exp[2])
{
    ints top[2] = {exp[0][2 * row], exp[0][2 * row + 1]}, total[2] = {{0}};

    for (int group = 1; group < grouping.groups; group++) {
        top[0] = ints_max(top[0], exp[group][2 * row]);
        top[1] = ints_max(top[1], exp[group][2 * row + 1]);
    }
#pragma GCC unroll 4
    for (int group = 0; group < grouping.groups; group++) {
        const floats scale[2] = {power_over(align_bits + HEADROOM, exp[group][2 * row]),
                                 power_over(align_bits + HEADROOM, exp[group][2 * row + 1])};
        ints sum[2] = {{0}};

        add_truncated(tile, row, k + group_start(grouping, group), group_size(grouping),
                      group_stride(grouping), scale, sum);
        for (int half = 0; half < 2; half++) {
            const ints wide =
                align_bits == MERGE_BITS ? sum[half] : left_by(sum[half], MERGE_BITS - align_bits);

            total[half] = wrapping_add(
                total[half],
                grouping.groups == 1
                    ? wide
                    : floor_shift(wide, (top[half] - exp[group][2 * row + half]) >> FLOAT_FRAC));
        }
    }
    for (int half = 0; half < 2; half++) {
        merged[half] = total[half];
        merged_exp[half] = top[half];
    }
}

/* Three short passes over independent rows keep more work in flight than one long one. False if a
 * sum passed MOST_SUM, which needs more than 14 products. */
SPECIALISED bool run_blocks(const struct tile *tile, float_tile c, struct groups grouping,
                            int align_bits, int c_cutoff)
{
    ints largest = ints_of(0);

    for (int k = 0; k < tile->depth; k += grouping.block) {
        ints group_exp[MOST_QUICK_GROUPS][2 * TILE_ROWS], sum[2 * TILE_ROWS], exp[2 * TILE_ROWS];

        find_exps(tile, k, grouping, group_exp);
#pragma GCC unroll 1
        for (ptrdiff_t row = 0; row < TILE_ROWS; row++)
            sum_products(tile, row, k, grouping, align_bits, group_exp, sum + 2 * row,
                         exp + 2 * row);
        for (int i = 0; grouping.block > 14 && i < 2 * TILE_ROWS; i++)
            largest = ints_max(largest, (ints)magnitudes(sum[i]));
#pragma GCC unroll 1
        for (int i = 0; i < 2 * TILE_ROWS; i += VECTORS_AT_ONCE)
            join_c((floats *)c + i, sum + i, exp + i, c_cutoff);
    }
    return !any_negative(MOST_SUM - largest);
}

static inline bool same_grouping(struct groups x, struct groups y)
{
    return x.block == y.block && x.groups == y.groups && x.runs == y.runs;
}

/* The presets' groupings get unrolled loops. */
SPECIALISED bool run_any_grouping(const struct tile *tile, float_tile c)
{
    const struct groups four = {4, 1, false}, eight = {8, 1, false}, two_strides = {16, 2, false},
                        two_runs = {16, 2, true}, four_runs = {32, 4, true},
                        own = grouping_of(tile->unit);
    const int align_bits = tile->unit->align_bits, c_cutoff = tile->unit->c_cutoff;
    const bool plain = align_bits == MERGE_BITS && c_cutoff == UNSET;

    if (plain && same_grouping(own, eight))
        return run_blocks(tile, c, eight, MERGE_BITS, UNSET);
    if (plain && same_grouping(own, four))
        return run_blocks(tile, c, four, MERGE_BITS, UNSET);
    if (same_grouping(own, eight))
        return run_blocks(tile, c, eight, align_bits, c_cutoff);
    if (same_grouping(own, two_strides))
        return run_blocks(tile, c, two_strides, align_bits, c_cutoff);
    if (same_grouping(own, two_runs))
        return run_blocks(tile, c, two_runs, align_bits, c_cutoff);
    if (same_grouping(own, four_runs))
        return run_blocks(tile, c, four_runs, align_bits, c_cutoff);
    return run_blocks(tile, c, own, align_bits, c_cutoff);
}

bool PER_WIDTH(late_quick)(const struct tile *tile)
{
    const struct strip a = *tile->a, b = *tile->b; /* which no store can then change */
    const struct tile own = {tile->unit, &a, &b, .depth = tile->depth};
    float_tile c;

    if (!in_window(tile))
        return false;
    tile_to_floats(tile->c, c);

    const bool ok = run_any_grouping(&own, c);

    tile_from_floats(c, tile->d);
    return ok;
}

/* Step 3. */
SPECIALISED void merge_group(int mode, bool wide, int bits, const double_tile part,
                             const double_tile top, double_tile sum)
{
    for (int i = 0; i < TILE_VECTORS; i++)
        sum[i] += keep_term(mode, wide, part[i], top[i], bits);
}

/* Steps 4 and 5, but for the final rounding. */
SPECIALISED void join(int mode, bool wide, const struct mfmasim_unit *unit, const double_tile sum,
                      const double_tile sum_top, double_tile c)
{
    const doubles min_normal = min_normal_of(&unit->out);
    const int sum_bits = unit->sum_bits, c_bits = unit->c_bits, norm_bits = unit->norm_bits;

    for (int i = 0; unit->c_cutoff != UNSET && i < TILE_VECTORS; i++)
        c[i] = where(sum_top[i] <= power_of(c[i], min_normal) * double_power(unit->c_cutoff), c[i]);
    for (int i = 0; i < TILE_VECTORS; i++) {
        const doubles top = larger_power(sum_top[i], power_of(c[i], min_normal));

        c[i] =
            keep_term(mode, wide, sum[i], top, sum_bits) + keep_term(mode, wide, c[i], top, c_bits);
    }
    for (int i = 0; i < TILE_VECTORS; i++)
        c[i] = keep_term(mode, wide, c[i], power_of(c[i], min_normal), norm_bits);
}

static void find_tops(const struct tile *tile, int k, int count, int stride, double_tile top)
{
    for (ptrdiff_t row = 0; row < TILE_ROWS; row++)
        powers_of_row(largest_exps(tile, row, k, count, stride), top + row * QUARTERS);
}

static void merge_groups(const struct tile *tile, int k, const double_tile sum_top, double_tile sum)
{
    const struct mfmasim_unit *unit = tile->unit;
    const struct groups grouping = grouping_of(unit);
    const int count = group_size(grouping), stride = group_stride(grouping);
    double_tile top, part;

    for (int i = 0; i < TILE_VECTORS; i++)
        sum[i] = doubles_of(0);
    for (int group = 0; group < unit->groups; group++) {
        find_tops(tile, k + group_start(grouping, group), count, stride, top);
        sum_aligned(tile, k + group_start(grouping, group), count, stride, top, part);
        IN_MODE_AND_WIDTH(unit->merge_round, unit, merge_group, unit_merge_bits(unit), part,
                          sum_top, sum);
    }
}

static void add_block(const struct tile *tile, int k, struct rounder *rounder, double_tile c)
{
    const struct mfmasim_unit *unit = tile->unit;
    double_tile top, sum;

    (void)rounder;
    find_tops(tile, k, unit->block, 1, top);
    if (unit_merges(unit))
        merge_groups(tile, k, top, sum);
    else
        sum_aligned(tile, k, unit->block, 1, top, sum);
    IN_MODE_AND_WIDTH(unit->merge_round, unit, join, unit, sum, top, c);
}

bool PER_WIDTH(late_general)(const struct tile *tile)
{
    const bool product_may_overflow =
        !unit_is_scaled(tile->unit) &&
        tile->a->max_exp + tile->b->max_exp >= format_max_exp(&tile->unit->out);

    if (product_may_overflow || !run_aligned(tile, add_block))
        return false;
    for (int i = 0; i < TILE_SIZE; i++)
        tile->d[i] += 0.0; /* never -0 */
    return true;
}
