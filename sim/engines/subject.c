#include "engines/subject.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arith/convert.h"
#include "base/memory.h"

/* Leaves `lead` patterns of +0 in front. With a `span`, the copy has scales on both sides. */
static struct query copy_after(const struct query *query, size_t lead, size_t k, size_t span)
{
    const struct dot *in = &query->in;
    const size_t scales = scales_count((struct scales){.span = span}, lead + k);
    uint64_t *a = allocate(2 * (lead + k) * sizeof *a + 2 * scales, 1), *b = a + lead + k;
    uint8_t *scale_a = (uint8_t *)(b + lead + k), *scale_b = scale_a + scales;
    struct query copy = *query;

    memcpy(a + lead, in->a, min_size(k, in->k) * sizeof *a);
    memcpy(b + lead, in->b, min_size(k, in->k) * sizeof *b);
    for (size_t i = 0; i < scales; i++) {
        const bool given = i * span >= lead && i * span - lead < in->k;

        scale_a[i] = given ? scale_over(in->scales, in->scales.a, i * span - lead) : SCALE_ONE;
        scale_b[i] = given ? scale_over(in->scales, in->scales.b, i * span - lead) : SCALE_ONE;
    }
    copy.in.a = a;
    copy.in.b = b;
    copy.in.k = lead + k;
    copy.in.scales = span ? (struct scales){scale_a, scale_b, span} : (struct scales){0};
    return copy;
}

struct query query_copy(const struct query *query, size_t k)
{
    return copy_after(query, 0, k, query->in.scales.span);
}

bool same_scales(const struct dot *x, const uint8_t *of_x, const struct dot *y, const uint8_t *of_y)
{
    const size_t span = x->scales.span ? x->scales.span : y->scales.span;

    for (size_t k = 0; span && k < min_size(x->k, y->k); k += span) {
        if (scale_over(x->scales, of_x, k) != scale_over(y->scales, of_y, k))
            return false;
    }
    return true;
}

void query_free(struct query *query)
{
    free((void *)query->in.a);
}

/* b is a power of two: 1, unless that would leave a out of its normal range. */
static void factorise(const struct mfmasim_unit *unit, double value, uint64_t *a, uint64_t *b)
{
    const int exp = isnormal(value) && unit->a.kind != FORMAT_INTEGER ? ilogb(value) : 0;
    const int excess =
        exp ? exp - min_int(max_int(exp, format_min_exp(&unit->a)), format_max_exp(&unit->a)) : 0;
    const int exp_b =
        excess ? min_int(max_int(excess, format_min_exp(&unit->b)), format_max_exp(&unit->b)) : 0;
    unsigned events = 0;

    *a = encode(&unit->a, ldexp(value, -exp_b), ROUND_RZ, &events);
    *b = encode(&unit->b, ldexp(1, exp_b), ROUND_RZ, &events);
}

struct query query_fit(const struct query *query, const struct subject *subject,
                       const struct mfmasim_unit *unit)
{
    const size_t block = (size_t)max_int(subject->block, 1);
    const bool moves_c = subject->lacks_c && query->in.c;
    const size_t span = unit_is_scaled(unit) ? (size_t)unit->scale_block : query->in.scales.span;
    const size_t lead = !moves_c ? 0 : span > block ? span : block;
    struct query copy = copy_after(query, lead, (query->in.k + block - 1) / block * block, span);

    if (moves_c) {
        factorise(unit, decode(&unit->out, query->in.c), (uint64_t *)copy.in.a,
                  (uint64_t *)copy.in.b);
        copy.in.c = 0;
    }
    return copy;
}

bool subject_ask(struct subject *subject, struct query *queries, size_t count,
                 struct message *error)
{
    const size_t block = (size_t)subject->block;

    if (subject_takes_rows(subject) || !count)
        return !count || subject->answer(subject, queries, count, error);

    struct query *round = allocate(count, sizeof *round);
    struct spare_block *spare = allocate(count, sizeof *spare);
    bool ok = true;

    for (size_t i = 0; i < count; i++)
        queries[i].d = queries[i].in.c;
    for (size_t done = 0, asked = 1; ok && asked; done += block) {
        asked = 0;
        for (size_t i = 0; i < count; i++) {
            const struct query *row = &queries[i];

            if (done < row->in.k)
                round[asked++] = (struct query){
                    block_as_dot(block_at(&row->in, block, done, row->d, &spare[i]), block), 0};
        }
        ok = !asked || subject->answer(subject, round, asked, error);
        for (size_t i = 0, next = 0; i < count; i++) {
            if (done < queries[i].in.k) {
                queries[i].unknown |= round[next].unknown;
                queries[i].d = round[next++].d;
            }
        }
    }
    free(round);
    free(spare);
    return ok;
}
