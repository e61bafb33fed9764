#include "validate/probe/sparse.h"

#include "arith/dot.h"

static int between(struct draft *draft, int low, int high)
{
    return random_between(&draft->scene.random, low, high);
}

static bool one_in(struct draft *draft, int n)
{
    return random_one_in(&draft->scene.random, n);
}

static uint64_t fraction(struct draft *draft, const struct mould *mould)
{
    return one_in(draft, 2) ? 0 : patterned_fraction(mould, random_bits(&draft->scene.random));
}

static int last_kept_bit(struct draft *draft)
{
    const struct mfmasim_unit *unit = draft->scene.unit;
    const int kept[] = {unit->align_bits,
                        unit->sum_bits,
                        unit->c_bits,
                        unit->norm_bits,
                        unit->c_cutoff == UNSET ? unit->align_bits : unit->c_cutoff,
                        unit_merge_bits(unit)};
    const int bit = kept[between(draft, 0, unit->family == FAMILY_LATE ? 5 : 0)];

    return bit + between(draft, -2, 2);
}

static int distance(struct draft *draft)
{
    const struct mfmasim_unit *unit = draft->scene.unit;

    switch (between(draft, 0, 7)) {
    case 0:
        return between(draft, 0, 3);
    case 1:
        return unit_out_bits(unit) + 1;
    case 2:
        return unit_out_bits(unit) + between(draft, -2, 3);
    case 3:
    case 4:
        return last_kept_bit(draft);
    default:
        return between(draft, 0, one_in(draft, 8) ? 260 : one_in(draft, 2) ? 60 : 30);
    }
}

/* The exponent of the largest product. */
static int pick_top(struct draft *draft)
{
    const struct mfmasim_unit *unit = draft->scene.unit;
    const struct mould *out = &draft->scene.mould_c;
    const int low = max_int(draft->least, out->min_exp), high = min_int(draft->most, out->max_exp);
    int top;

    switch (between(draft, 0, 7)) {
    case 0:
        top = between(draft, draft->least, draft->most);
        break;
    case 1:
        top = out->min_exp - unit_out_bits(unit) + between(draft, -2, 1);
        break;
    case 2:
        top = (unit->exp_floor == UNSET ? out->min_exp + 2 : unit->exp_floor) -
              between(draft, -1, unit->align_bits + 2);
        break;
    case 3:
    case 4:
        top = high - between(draft, -1, 6);
        break;
    default:
        top = between(draft, low, max_int(low, high));
    }
    return min_int(max_int(top, draft->least), draft->most);
}

/* Every power of two of a length is as likely as the next. */
static int pick_length(struct draft *draft, int longest)
{
    const int limit = 1 << between(draft, 0, leading_bit((uint128)longest) + 1);

    return between(draft, 1, min_int(limit, longest));
}

static void place_products(struct draft *draft, int top)
{
    const struct mould *a = &draft->scene.mould_a, *b = &draft->scene.mould_b;
    const int k = (int)draft->row.in.k, count = one_in(draft, 8) ? k : between(draft, 1, 4);
    const int last_place = between(draft, 0, count - 1);
    int exp = top, previous = 0;

    for (int n = 0; n < count; n++) {
        const int i = n == last_place ? k - 1 : between(draft, 0, k - 1);

        if (n > 0 && i != previous && draft->a[previous] && one_in(draft, 3)) {
            draft->a[i] = draft->a[previous] ^ a->sign;
            draft->b[i] = draft->b[previous];
        } else {
            if (n > 0) {
                exp = one_in(draft, 3) ? exp : top;
                exp -= distance(draft);
            }
            if (exp < draft->least)
                exp = between(draft, draft->least, top);

            const uint64_t fraction_a = fraction(draft, a), fraction_b = fraction(draft, b);

            draft_product(draft, i, one_in(draft, 2), exp, fraction_a, fraction_b);
        }
        previous = i;
    }
}

/* c is 0, far above or below the products, or takes away their sum or the first of them. */
static void place_c(struct draft *draft, int top)
{
    const struct mould *out = &draft->scene.mould_c;
    const int choice = between(draft, 0, 7);

    if (choice < 2)
        return;
    if (choice == 2) {
        const size_t k = one_in(draft, 2) ? draft->row.in.k : 1;

        draft->row.in.c =
            dot_row(draft->scene.unit, &(struct dot){draft->a, draft->b, k, 0}) ^ out->sign;
        return;
    }

    const int exp = choice == 3 ? top : choice < 6 ? top + distance(draft) : top - distance(draft);
    const uint64_t bits = fraction(draft, out);

    draft_c(draft, one_in(draft, 2), exp, bits);
}

/* Place k is c's. */
static void place_term(struct draft *draft, int place, int exp, uint64_t bits)
{
    if (place == (int)draft->row.in.k)
        draft_c(draft, one_in(draft, 2), exp, bits);
    else
        draft_product(draft, place, one_in(draft, 2), exp, bits, 0);
}

/* A large term, one that puts the sum on or near a tie, and a speck near the last bit that some
 * adder keeps. Only then does a bit far below the result show in it. */
static void place_near_tie(struct draft *draft)
{
    const struct mould *out = &draft->scene.mould_c;
    const int k = (int)draft->row.in.k, bits = unit_out_bits(draft->scene.unit);
    const int large = one_in(draft, 2) ? k : between(draft, 0, k - 1);
    const int depth = last_kept_bit(draft);
    const int high = min_int(out->max_exp, draft->most + (large == k ? bits : 0));
    const int low = min_int(max_int(out->min_exp, draft->least + depth), high);
    const int top = between(draft, low, high);

    for (int term = 0; term < 2; term++) {
        const int place = (large + between(draft, 1, k)) % (k + 1);
        const int exp = top - (term ? bits + between(draft, 0, 2) : depth);

        place_term(draft, place, exp, one_in(draft, 2) ? 0 : ONE_AND_A_HALF);
    }
    place_term(draft, large, top, fraction(draft, out) & ~(ALL_ONES >> bits));
}

/* A floor below every product shows only in a c that has no product beside it. */
static void place_lone_c(struct draft *draft)
{
    const struct mfmasim_unit *unit = draft->scene.unit;
    const struct mould *out = &draft->scene.mould_c;
    const int exp = unit->exp_floor == UNSET || one_in(draft, 2)
                        ? between(draft, out->min_exp - out->frac_bits, out->max_exp)
                        : unit->exp_floor - between(draft, -1, unit->align_bits + 2);

    draft->row.in.c = cast_random(out, exp, random_bits(&draft->scene.random));
}

void sparse_draw(struct draft *draft, uint64_t number, int longest)
{
    if (draft->scene.unit->family == FAMILY_INTEGER) {
        draft->row.in = case_generate(&draft->scene, number);
        return;
    }
    draft->scene.random = random_start(draft->scene.seed, FOR_OPERANDS, number);

    draft_clear(draft, pick_length(draft, longest));
    if (one_in(draft, 24)) {
        place_lone_c(draft);
        return;
    }
    if (draft->row.in.k > 1 && one_in(draft, 3)) {
        place_near_tie(draft);
        return;
    }

    const int top = pick_top(draft);

    place_products(draft, top);
    place_c(draft, top);
}
