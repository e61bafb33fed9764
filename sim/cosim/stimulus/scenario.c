#include "cosim/stimulus/scenario.h"

#include "arith/dot.h"

static int between(struct scene *scene, int low, int high)
{
    return random_between(&scene->random, low, high);
}

static bool one_in(struct scene *scene, int n)
{
    return random_one_in(&scene->random, n);
}

static int any_product(struct scene *scene)
{
    return between(scene, 0, scene->unit->block - 1);
}

/* The exponent of `a` in a product of exponent `exp`; subnormal only where it has to be. */
static int share_of_a(const struct scene *scene, int exp, uint64_t bits)
{
    const struct mould *a = &scene->mould_a, *b = &scene->mould_b;
    const int low = min_int(max_int(a->min_exp, exp - b->max_exp), a->max_exp);
    const int high = min_int(a->max_exp, exp - b->min_exp);

    return scale_between(bits, min_int(low, high), max_int(low, high));
}

static void set_product(struct scene *scene, int i, bool negative, int exp, uint64_t fraction_a,
                        uint64_t fraction_b)
{
    const uint64_t bits = random_bits(&scene->random);
    const int exp_a = share_of_a(scene, exp, bits);
    const bool flip = bits >> 63;

    scene->a[i] = cast(&scene->mould_a, negative != flip, exp_a, fraction_a);
    scene->b[i] = cast(&scene->mould_b, flip, exp - exp_a, fraction_b);
}

/* Products `first` to `last` get exponents from `low` to `high`. */
static void scatter(struct scene *scene, int first, int last, int low, int high)
{
    const struct mould *x = &scene->mould_a, *y = &scene->mould_b;
    const bool normal = low >= x->min_exp + y->min_exp && high <= x->max_exp + y->max_exp - 2;
    uint64_t *restrict a = scene->a, *restrict b = scene->b;
    struct random random = scene->random;

    for (int i = first; i <= last; i++) {
        const uint64_t bits_a = random_bits(&random), bits_b = random_bits(&random);
        const int exp = scale_between(bits_a >> 8, low, high); /* bits that few fractions reach */

        if (normal) {
            const int exp_a = scale_between(bits_b >> 8, max_int(x->min_exp, exp - y->max_exp + 1),
                                            min_int(x->max_exp - 1, exp - y->min_exp));

            a[i] = cast_normal(x, bits_a & 1, exp_a, patterned_fraction(x, bits_a));
            b[i] = cast_normal(y, bits_b & 1, exp - exp_a, patterned_fraction(y, bits_b));
        } else {
            const int exp_a = share_of_a(scene, exp, bits_b >> 8);

            a[i] = cast_random(x, exp_a, bits_a);
            b[i] = cast_random(y, exp - exp_a, bits_b);
        }
    }
    scene->random = random;
}

static void set_c(struct scene *scene, int low, int high)
{
    const int exp = between(scene, low, high);

    scene->c = cast_random(&scene->mould_c, exp, random_bits(&scene->random));
}

static void scatter_all(struct scene *scene, int low, int high)
{
    scatter(scene, 0, scene->unit->block - 1, low, high);
    set_c(scene, low, high);
}

static void clear_products(struct scene *scene)
{
    for (int i = 0; i < scene->unit->block; i++)
        scene->a[i] = scene->b[i] = 0;
}

static void ordinary(struct scene *scene)
{
    const int spread = 1 << between(scene, 0, 6);
    const int lowest_normal =
        min_int(scene->mould_a.min_exp + scene->mould_b.min_exp, scene->centre);

    scatter_all(scene, max_int(scene->centre - spread, lowest_normal), scene->centre + 1);
}

static void random_patterns(struct scene *scene)
{
    const struct mfmasim_unit *unit = scene->unit;

    for (int i = 0; i < unit->block; i++) {
        scene->a[i] = random_bits(&scene->random) & format_mask(&unit->a);
        scene->b[i] = random_bits(&scene->random) & format_mask(&unit->b);
    }
    scene->c = random_bits(&scene->random) & format_mask(&unit->out);
}

static void set_any_power(struct scene *scene, int exp)
{
    const bool negative = one_in(scene, 2);

    set_product(scene, any_product(scene), negative, exp, 0, 0);
}

/* c and half its last place, sometimes with a speck that breaks the tie. */
static void tie_at(struct scene *scene, int half)
{
    const int bits = unit_out_bits(scene->unit);
    const uint64_t fraction = patterned_fraction(&scene->mould_c, random_bits(&scene->random));

    clear_products(scene);
    scene->c =
        cast(&scene->mould_c, one_in(scene, 2), half + bits + 1, fraction & ~(ALL_ONES >> bits));
    if (one_in(scene, 2))
        set_any_power(scene, half - between(scene, 1, 40));

    const int up = between(scene, 0, 4) / 4, down = between(scene, 0, 4) / 4;

    set_any_power(scene, half + up - down);
}

static void tie(struct scene *scene)
{
    tie_at(scene, scene->centre);
}

static uint64_t negated(const struct mould *mould, uint64_t bits)
{
    return bits || mould->minus_zero ? bits ^ mould->sign : bits;
}

/* Pairs of large products that cancel, wholly or nearly, over smaller terms. */
static void cancelling_products(struct scene *scene)
{
    const int drop = between(scene, 0, 40);

    if (one_in(scene, 2))
        clear_products(scene);
    else
        scatter(scene, 0, scene->unit->block - 1, scene->centre - drop - 8, scene->centre - drop);
    set_c(scene, scene->centre - drop - 8, scene->centre - drop);
    if (one_in(scene, 4))
        scene->c &= scene->mould_c.sign;
    for (int pairs = between(scene, 1, 2); pairs > 0; pairs--) {
        const int i = any_product(scene), j = any_product(scene);

        scatter(scene, i, i, scene->centre - 2, scene->centre);
        scene->a[j] = negated(&scene->mould_a, scene->a[i]);
        scene->b[j] = scene->b[i] ^ (uint64_t)one_in(scene, 3) << scene->mould_b.pad_bits;
    }
}

/* c takes away the products' own rounded sum, give or take its last bits. */
static void cancelling_c(struct scene *scene)
{
    const struct dot products = {scene->a, scene->b, (size_t)scene->unit->block,
                                 .scales = {&scene->scale_a, &scene->scale_b, MAX_BLOCK}};

    ordinary(scene);
    scene->c = dot_row(scene->unit, &products) ^ scene->mould_c.sign;
    scene->c ^= (uint64_t)max_int(between(scene, -3, 3), 0);
}

/* Every term as large as its exponent allows, and all of one sign. */
static void maximum_carry(struct scene *scene)
{
    const int top = scene->mould_a.max_exp + scene->mould_b.max_exp;
    const int exp = one_in(scene, 8) ? top : scene->centre;
    const bool negative = one_in(scene, 2);

    for (int i = 0; i < scene->unit->block; i++)
        set_product(scene, i, negative, exp, ALL_ONES, ALL_ONES);

    const int exp_c = one_in(scene, 2) ? exp : exp + between(scene, -4, 8);

    scene->c = cast(&scene->mould_c, negative != one_in(scene, 8), exp_c, ALL_ONES);
}

/* A distance at which a term starts or ends its fall off some shifter. */
static int critical_distance(struct scene *scene)
{
    const struct mfmasim_unit *unit = scene->unit;
    const int kept[] = {unit_out_bits(unit),
                        unit->align_bits,
                        unit->sum_bits,
                        unit->c_bits,
                        unit->norm_bits,
                        max_int(unit->c_cutoff, 0),
                        32,
                        64};
    const int width[] = {0,
                         0,
                         unit->a.frac_bits + unit->b.frac_bits,
                         -unit->a.frac_bits - unit->b.frac_bits,
                         unit->out.frac_bits,
                         -unit->out.frac_bits};
    const uint64_t bits = random_bits(&scene->random);

    return kept[bits & 7] + width[scale_between(bits >> 16, 0, 5)] +
           scale_between(bits >> 32, -2, 4);
}

static void shift_limit(struct scene *scene)
{
    const int small = scene->centre - critical_distance(scene), large = any_product(scene);

    scatter_all(scene, small - 1, small + 1);
    if (one_in(scene, 2))
        scatter(scene, large, large, scene->centre, scene->centre);
    else
        set_c(scene, scene->centre, scene->centre);
    if (one_in(scene, 4))
        set_c(scene, scene->centre + (scene->centre - small),
              scene->centre + (scene->centre - small));
}

/* Each group has an exponent of its own, so that a product in the wrong group shows. A group may
 * be empty, or lie where the merge starts or ends cutting its bits. */
static void distant_groups(struct scene *scene)
{
    const struct mfmasim_unit *unit = scene->unit;
    const int merge_bits = unit_merge_bits(unit), leader = between(scene, 0, unit->groups - 1);
    const int edges[] = {merge_bits - unit->align_bits, unit->align_bits, merge_bits};
    const int top =
        one_in(scene, 2) ? scene->mould_a.max_exp + scene->mould_b.max_exp : scene->centre;

    clear_products(scene);
    for (int group = 0; group < unit->groups; group++) {
        const int edge = edges[between(scene, 0, 2)];
        const int exp = group == leader ? top : top - edge - between(scene, -2, 4);
        const int spread = between(scene, 0, unit->align_bits + 2);
        const bool empty = group != leader && one_in(scene, 4);

        for (int i = 0; i < unit->block && !empty; i++) {
            if (unit_group_of(unit, i) == group)
                scatter(scene, i, i, exp - spread, exp);
        }
    }
    set_c(scene, top - merge_bits - 4, top);
}

/* Subnormal operands, under partners of any size. */
static void subnormal_inputs(struct scene *scene)
{
    ordinary(scene);
    for (int count = between(scene, 1, 3); count > 0; count--) {
        const bool in_a = one_in(scene, 2);
        const struct mould *mould = in_a ? &scene->mould_a : &scene->mould_b;
        const int exp = mould->min_exp - between(scene, 1, mould->frac_bits);
        const uint64_t bits = random_bits(&scene->random);

        (in_a ? scene->a : scene->b)[any_product(scene)] = cast_random(mould, exp, bits);
    }
    if (one_in(scene, 2))
        set_c(scene, scene->centre - 60, scene->centre);
}

/* Terms at the bottom of `out`, or the smallest products where they cannot get that low. */
static void underflow(struct scene *scene)
{
    const int min_exp = scene->mould_c.min_exp, depth = scene->mould_c.frac_bits + 4;
    const int lowest = format_min_lsb(&scene->unit->a) + format_min_lsb(&scene->unit->b);
    const int least = lowest + scene->lift + between(scene, 0, 8);
    const int exp = max_int(min_exp - between(scene, -2, depth + 8), least);

    if (one_in(scene, 4))
        clear_products(scene);
    else
        scatter(scene, 0, scene->unit->block - 1, exp - 4, exp);
    set_c(scene, min_exp - (one_in(scene, 2) ? depth : 1), min_exp + 1);
    if (one_in(scene, 4))
        scene->c &= scene->mould_c.sign;
}

static void overflow(struct scene *scene)
{
    const int max_exp = scene->mould_c.max_exp;

    if (one_in(scene, 3))
        tie_at(scene, max_exp - unit_out_bits(scene->unit) - 1);
    else
        scatter_all(scene, max_exp - 4, max_exp + between(scene, -2, 1));
}

static void signed_zeros(struct scene *scene)
{
    const bool all_minus = one_in(scene, 2);

    set_c(scene, scene->centre, scene->centre);
    for (int i = 0; i < scene->unit->block; i++) {
        const uint64_t bits = random_bits(&scene->random);

        scene->a[i] = 0;
        scene->b[i] =
            cast(&scene->mould_b, all_minus | bits >> 63, scale_between(bits, -20, 20), 0);
    }
    if (one_in(scene, 4))
        scene->a[any_product(scene)] = cast(&scene->mould_a, true, NO_EXP, 0);
    if (!one_in(scene, 4))
        scene->c = all_minus || one_in(scene, 2) ? scene->mould_c.sign : 0;
}

static uint64_t special_pattern(struct scene *scene, const struct format *format)
{
    const uint64_t bits = random_bits(&scene->random);
    const uint64_t payload = bits >> 8 & low_bits(format->frac_bits + format->pad_bits);
    const uint64_t sign = bits & 1 ? format->sign_bit : 0;

    if (format->kind != FORMAT_IEEE)
        return sign | format_nan(format);
    return sign | format_infinity(format) | (bits & 6 ? 0 : payload >> (bits >> 3 & 15) | 1);
}

static void special_values(struct scene *scene)
{
    const struct mfmasim_unit *unit = scene->unit;

    (one_in(scene, 4) ? subnormal_inputs : one_in(scene, 4) ? overflow : ordinary)(scene);
    for (int count = between(scene, 1, 2); count > 0; count--) {
        const int i = any_product(scene), where = between(scene, 0, 2);

        if (one_in(scene, 6))
            scene->a[i] = scene->b[i] = 0;
        if (where == 0)
            scene->a[i] = special_pattern(scene, &unit->a);
        else if (where == 1)
            scene->b[i] = special_pattern(scene, &unit->b);
        else
            scene->c = special_pattern(scene, &unit->out);
    }
}

/* Extreme factors, and a c within their reach of zero or of the ends of the range. */
static void extreme_integers(struct scene *scene)
{
    static const uint64_t extremes[] = {0x80, 0x7f, 0x80, 0x7f, 0x81, 0xff, 0x01, 0x00};
    const bool uniform = one_in(scene, 4);
    const int reach = 1 << between(scene, 0, 15);
    uint64_t bits = random_bits(&scene->random);

    for (int i = 0; i < scene->unit->block; i++) {
        scene->a[i] = extremes[bits & 7];
        scene->b[i] = extremes[bits >> 3 & 7];
        if (!uniform)
            bits = random_bits(&scene->random);
    }
    scene->c = one_in(scene, 2) ? scene->mould_c.sign : 0;
    scene->c += (uint64_t)between(scene, 1 - reach, reach - 1);
    scene->c &= format_mask(&scene->unit->out);
}

void scenario_play(struct scene *scene)
{
    static void (*const scenarios[16])(struct scene *) = {
        ordinary,      ordinary,     random_patterns,     tie,
        tie,           cancelling_c, cancelling_products, cancelling_products,
        maximum_carry, shift_limit,  shift_limit,         subnormal_inputs,
        underflow,     overflow,     signed_zeros,        special_values,
    };

    if (scene->unit->out.kind == FORMAT_INTEGER)
        (one_in(scene, 2) ? random_patterns : extreme_integers)(scene);
    else if ((scene->unit->group_by == GROUP_BY_RUN || scene->unit->merge_bits != UNSET) &&
             one_in(scene, 8))
        distant_groups(scene);
    else
        scenarios[between(scene, 0, 15)](scene);
}
