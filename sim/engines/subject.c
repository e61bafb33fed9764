#include "engines/subject.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arith/convert.h"
#include "base/memory.h"

/* Leaves `lead` patterns of +0 in front. */
static struct query copy_after(const struct query *query, size_t lead, size_t k)
{
    uint64_t *a = allocate(2 * (lead + k), sizeof *a), *b = a + lead + k;
    struct query copy = *query;

    memcpy(a + lead, query->in.a, min_size(k, query->in.k) * sizeof *a);
    memcpy(b + lead, query->in.b, min_size(k, query->in.k) * sizeof *b);
    copy.in.a = a;
    copy.in.b = b;
    copy.in.k = lead + k;
    return copy;
}

struct query query_copy(const struct query *query, size_t k)
{
    return copy_after(query, 0, k);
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
    struct query copy =
        copy_after(query, moves_c ? block : 0, (query->in.k + block - 1) / block * block);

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
