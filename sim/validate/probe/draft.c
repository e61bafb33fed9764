#include "validate/probe/draft.h"

#include <string.h>

void draft_init(struct draft *draft, const struct mfmasim_unit *unit, uint64_t seed)
{
    cases_init(&draft->scene, unit, seed);
    draft->a = draft->scene.case_a;
    draft->b = draft->scene.case_b;
    draft->row = (struct query){.in.a = draft->a, .in.b = draft->b};
    draft->least = format_min_lsb(&unit->a) + format_min_lsb(&unit->b);
    draft->most = format_max_exp(&unit->a) + format_max_exp(&unit->b);
}

void draft_clear(struct draft *draft, int k)
{
    draft->row.in.k = (size_t)k;
    draft->row.in.c = 0;
    draft->row.in.scales = (struct scales){0};
    memset(draft->a, 0, draft->row.in.k * sizeof *draft->a);
    memset(draft->b, 0, draft->row.in.k * sizeof *draft->b);
}

/* Half of the exponent, or what keeps both factors normal, or failing that, not zero. */
static int exponent_of_a(const struct mould *a, const struct mould *b, int exp)
{
    const int low = max_int(a->min_exp, exp - b->max_exp);
    const int high = min_int(a->max_exp, exp - b->min_exp);

    if (exp < a->min_exp + b->min_exp)
        return max_int(exp - b->min_exp, a->min_exp - a->frac_bits);
    return min_int(max_int(exp / 2, low), high);
}

void draft_product(struct draft *draft, int i, bool negative, int exp, uint64_t fraction_a,
                   uint64_t fraction_b)
{
    const struct mould *a = &draft->scene.mould_a, *b = &draft->scene.mould_b;
    const int exp_a = exponent_of_a(a, b, exp);

    draft->a[i] = cast(a, negative, exp_a, fraction_a);
    draft->b[i] = cast(b, false, exp - exp_a, fraction_b);
}

void draft_c(struct draft *draft, bool negative, int exp, uint64_t fraction)
{
    draft->row.in.c = cast(&draft->scene.mould_c, negative, exp, fraction);
}
