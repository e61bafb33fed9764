/* The late family's kernels. */
#include "gemm/simd/general.h"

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

SPECIALISED shorts group_exps_at(const struct tile *tile, int row, int k, struct groups grouping,
                                 int group)
{
    return largest_exps(tile, row, k + group_start(grouping, group), group_size(grouping),
                        group_stride(grouping));
}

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

/* Steps 4 and 5, counted in units of `sum`, 2^-24 of its exponent field `sum_exp`. The cut at 32
 * bits below c's exponent never shows: it is either finer than the sum's grid or than step 5's. */
SPECIALISED void join_c(floats *c, const ints *sum, const ints *sum_exp, int c_cutoff)
{
    floats kept_c[VECTORS_AT_ONCE], near[VECTORS_AT_ONCE];
    ints cut[VECTORS_AT_ONCE], rest[VECTORS_AT_ONCE];

    EACH_VECTOR kept_c[i] = c_cutoff == UNSET
                                ? c[i]
                                : (floats)((ints)c[i] & ~(sum_exp[i] - exp_field(c[i]) > c_cutoff));
    EACH_VECTOR kept_c[i] *= float_power(2 * FLOAT_BIAS + MERGE_BITS - sum_exp[i]);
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
    EACH_VECTOR c[i] = near[i] * float_power(sum_exp[i] - MERGE_BITS);
}

/* The exponent fields that a row's groups align to, the window's lowest where all products are
 * zero. */
SPECIALISED void find_exps(const struct tile *tile, int row, int k, struct groups grouping,
                           ints exp[MOST_QUICK_GROUPS][2])
{
    for (int group = 0; group < grouping.groups; group++) {
        const shorts largest = group_exps_at(tile, row, k, grouping, group);
        const shorts field = shorts_max(largest, shorts_of(lowest_exp(tile))) + FLOAT_BIAS;

        exp[group][0] = exps_of_half(field, 0);
        exp[group][1] = exps_of_half(field, 1);
    }
}

/* Steps 2 and 3. */
SPECIALISED void sum_products(const struct tile *tile, ptrdiff_t row, int k, struct groups grouping,
                              int align_bits, ints exp[MOST_QUICK_GROUPS][2], ints merged[2],
                              ints merged_exp[2])
{
    ints top[2] = {exp[0][0], exp[0][1]}, total[2] = {{0}};

    for (int group = 1; group < grouping.groups; group++) {
        top[0] = ints_max(top[0], exp[group][0]);
        top[1] = ints_max(top[1], exp[group][1]);
    }
#pragma GCC unroll 4
    for (int group = 0; group < grouping.groups; group++) {
        const floats scale[2] = {float_power(2 * FLOAT_BIAS + align_bits - exp[group][0]),
                                 float_power(2 * FLOAT_BIAS + align_bits - exp[group][1])};
        ints sum[2] = {{0}};

        add_truncated(tile, row, k + group_start(grouping, group), group_size(grouping),
                      group_stride(grouping), scale, sum);
        for (int half = 0; half < 2; half++) {
            const ints wide =
                align_bits == MERGE_BITS ? sum[half] : left_by(sum[half], MERGE_BITS - align_bits);

            total[half] = wrapping_add(
                total[half],
                grouping.groups == 1 ? wide : floor_shift(wide, top[half] - exp[group][half]));
        }
    }
    for (int half = 0; half < 2; half++) {
        merged[half] = total[half];
        merged_exp[half] = top[half];
    }
}

/* Three short passes over independent rows keep more work in flight than one long one. False if a
 * sum reached 2^30, which join_c does not take, and which needs more than 16 products. */
SPECIALISED bool run_blocks(const struct tile *tile, float_tile c, struct groups grouping,
                            int align_bits, int c_cutoff)
{
    ints too_large = ints_of(0);

    for (int k = 0; k < tile->depth; k += grouping.block) {
        ints group_exp[TILE_ROWS][MOST_QUICK_GROUPS][2], sum[2 * TILE_ROWS], exp[2 * TILE_ROWS];

#pragma GCC unroll 1
        for (int row = 0; row < TILE_ROWS; row++)
            find_exps(tile, row, k, grouping, group_exp[row]);
#pragma GCC unroll 1
        for (ptrdiff_t row = 0; row < TILE_ROWS; row++)
            sum_products(tile, row, k, grouping, align_bits, group_exp[row], sum + 2 * row,
                         exp + 2 * row);
        for (int i = 0; grouping.block > 16 && i < 2 * TILE_ROWS; i++)
            too_large |= wrapping_add(sum[i], ints_of(1 << 30));
#pragma GCC unroll 1
        for (int i = 0; i < 2 * TILE_ROWS; i += VECTORS_AT_ONCE)
            join_c((floats *)c + i, sum + i, exp + i, c_cutoff);
    }
    return !any_negative(too_large);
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
    const struct tile own = *tile;
    float_tile c;

    if (!in_window(tile))
        return false;
    tile_to_floats(tile->c, c);

    const bool ok = run_any_grouping(&own, c);

    tile_from_floats(c, tile->d);
    return ok;
}

static doubles group_sum(const struct tile *tile, int row, int k, int quarter, doubles top)
{
    const struct mfmasim_unit *unit = tile->unit;
    const struct groups grouping = grouping_of(unit);
    const doubles lsb = top * double_power(-unit->align_bits), scale = inverse_power(lsb);
    doubles sum = doubles_of(0);

    for (int i = group_size(grouping); i > 0; i--, k += group_stride(grouping))
        sum += round_to_integer(product_at(tile, row, k, quarter) * scale, unit->align_round);
    return sum * lsb;
}

static void add_block(const struct tile *tile, int row, int k, doubles c[QUARTERS],
                      doubles *largest)
{
    const struct mfmasim_unit *unit = tile->unit;
    const struct groups grouping = grouping_of(unit);
    const int mode = unit->merge_round;
    shorts group_exps[MAX_BLOCK], sum_exps = shorts_of(2 * ZERO_EXP);

    for (int group = 0; group < unit->groups; group++) {
        group_exps[group] = group_exps_at(tile, row, k, grouping, group);
        sum_exps = shorts_max(sum_exps, group_exps[group]);
    }
    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        const doubles sum_top = powers_of_quarter(sum_exps, quarter),
                      c_top = power_of(&unit->out, c[quarter]);
        const doubles top = doubles_max(sum_top, c_top);
        doubles sum = doubles_of(0), addend = c[quarter];

        for (int group = 0; group < unit->groups; group++) {
            const doubles part = group_sum(tile, row, k + group_start(grouping, group), quarter,
                                           powers_of_quarter(group_exps[group], quarter));

            sum +=
                unit_merges(unit) ? keep_below(part, sum_top, unit_merge_bits(unit), mode) : part;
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
        !unit_is_scaled(tile->unit) &&
        tile->a->max_exp + tile->b->max_exp >= format_max_exp(&tile->unit->out);

    return !product_may_overflow && run_general(tile, add_block);
}
