#include "validate/probe/directed.h"

enum { DEEPEST = 58 }; /* below the last bit that any adder keeps */

/* An exponent for the large terms: 0, unless a product `depth` below it needs more room. */
static int top_for(const struct draft *draft, int depth)
{
    const struct scene *scene = &draft->scene;
    const int least_normal = scene->mould_a.min_exp + scene->mould_b.min_exp;

    return min_int(max_int(max_int(least_normal, scene->mould_c.min_exp) + depth, 0),
                   min_int(draft->most, scene->mould_c.max_exp - 1));
}

static void power(struct draft *draft, int i, bool negative, int exp)
{
    draft_product(draft, i, negative, exp, 0, 0);
}

/* A subnormal a, b, c and result, each alone. */
static void subnormals(struct draft *draft, struct ledger *ledger)
{
    const struct mould *a = &draft->scene.mould_a, *b = &draft->scene.mould_b;
    const int below_out = draft->scene.mould_c.min_exp - 1;

    for (int which = 0; which < 4; which++) {
        draft_clear(draft, 1);
        if (which < 2) {
            draft->a[0] = cast(a, false, which == 0 ? a->min_exp - 1 : a->max_exp, 0);
            draft->b[0] = cast(b, false, which == 1 ? b->min_exp - 1 : b->max_exp, 0);
        } else if (which == 2) {
            draft_c(draft, false, below_out, 0);
        } else {
            power(draft, 0, false, below_out);
        }
        ledger_add(ledger, &draft->row);
    }
}

/* Sums that carry, so that they have one bit more than any term: a tie at each length of result,
 * after an even and an odd bit. Then a quarter and three quarters of the last place. */
static void final_rounding(struct draft *draft, struct ledger *ledger)
{
    const int bits = draft->scene.mould_c.frac_bits, top = top_for(draft, bits + 2);

    for (int minus = 0; minus < 2; minus++) {
        for (int last = 1; last <= bits; last++) {
            for (uint64_t tail = 1; tail <= 3; tail += 2) {
                draft_clear(draft, 1);
                draft_c(draft, minus, top, tail << (64 - last));
                power(draft, 0, minus, top);
                ledger_add(ledger, &draft->row);
            }
        }
        for (int quarters = 1; quarters <= 3; quarters++) {
            draft_clear(draft, 1);
            draft_c(draft, minus, top, 0);
            draft_product(draft, 0, minus, top - bits - 1 - (quarters == 1),
                          quarters == 3 ? ONE_AND_A_HALF : 0, 0);
            ledger_add(ledger, &draft->row);
        }
    }
}

/* Three places in a row; -1 is c. */
struct places {
    int plus, minus, small;
};

/* Two large terms cancel, and leave whatever the unit kept of a small one. */
static void cancel(struct draft *draft, struct ledger *ledger, struct places at, int depth,
                   bool negative)
{
    const int top = top_for(draft, depth);

    draft_clear(draft, max_int(max_int(at.plus, at.minus), at.small) + 1);
    if (at.plus < 0)
        draft_c(draft, false, top, 0);
    else
        power(draft, at.plus, false, top);
    power(draft, at.minus, true, top);
    if (at.small < 0)
        draft_c(draft, negative, top - depth, ONE_AND_A_HALF);
    else
        draft_product(draft, at.small, negative, top - depth, ONE_AND_A_HALF, 0);
    ledger_add(ledger, &draft->row);
}

/* The depth at which the small term fades gives the bits kept, and the way it fades their rounding.
 * Its place gives the order of summation, the groups, and when c joins. */
static void alignment(struct draft *draft, struct ledger *ledger)
{
    static const struct places places[] = {{0, 1, 2}, {0, 2, 1}, {-1, 0, 1}, {0, 1, -1}};

    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        for (int depth = 1; depth <= DEEPEST; depth++) {
            cancel(draft, ledger, places[i], depth, false);
            cancel(draft, ledger, places[i], depth, true);
        }
    }
}

/* c and a product that add up to 2 and half a last place, and a product that takes 1 away again.
 * The half survives only if both products are in one block. */
static void block_size(struct draft *draft, struct ledger *ledger)
{
    const int bits = draft->scene.mould_c.frac_bits;

    for (int last = 1; last <= MAX_BLOCK; last++) {
        draft_clear(draft, last + 1);
        draft_c(draft, false, 0, UINT64_C(1) << (64 - bits));
        power(draft, 0, false, 0);
        power(draft, last, true, 0);
        ledger_add(ledger, &draft->row);
    }
}

/* Products too large for `out` that cancel, a sum too large, an infinity and a NaN. */
static void overflow(struct draft *draft, struct ledger *ledger)
{
    const struct format *out = &draft->scene.unit->out;
    const uint64_t accumulators[] = {out->largest, format_infinity(out), format_nan(out)};

    draft_clear(draft, 2);
    power(draft, 0, false, format_max_exp(out) + 1);
    power(draft, 1, true, format_max_exp(out) + 1);
    ledger_add(ledger, &draft->row);
    for (size_t i = 0; i < sizeof accumulators / sizeof *accumulators; i++) {
        draft_clear(draft, 1);
        draft->row.in.c = accumulators[i];
        if (i == 0)
            power(draft, 0, false, format_max_exp(out));
        ledger_add(ledger, &draft->row);
    }
}

void directed_add(struct draft *draft, struct ledger *ledger)
{
    subnormals(draft, ledger);
    overflow(draft, ledger);
    final_rounding(draft, ledger);
    alignment(draft, ledger);
    block_size(draft, ledger);
}
