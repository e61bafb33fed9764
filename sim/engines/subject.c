#include "engines/subject.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const uint64_t *filled(const uint64_t *patterns, size_t left, size_t block, uint64_t *spare)
{
    if (left >= block)
        return patterns;
    return memcpy(spare, patterns, left * sizeof *spare);
}

bool subject_ask(struct subject *subject, struct query *queries, size_t count,
                 struct message *error)
{
    const size_t block = (size_t)subject->block;

    if (!block || !count)
        return !count || subject->answer(subject, queries, count, error);

    struct query *round = allocate(count, sizeof *round);
    uint64_t *spare = allocate(2 * count * block, sizeof *spare);
    bool ok = true;

    for (size_t i = 0; i < count; i++)
        queries[i].d = queries[i].c;
    for (size_t done = 0, asked = 1; ok && asked; done += block) {
        asked = 0;
        for (size_t i = 0; i < count; i++) {
            const struct query *row = &queries[i];
            uint64_t *own = spare + 2 * i * block;

            if (done < row->k)
                round[asked++] = (struct query){
                    filled(row->a + done, row->k - done, block, own),
                    filled(row->b + done, row->k - done, block, own + block), block, row->d, 0};
        }
        ok = !asked || subject->answer(subject, round, asked, error);
        for (size_t i = 0, next = 0; i < count; i++) {
            if (done < queries[i].k)
                queries[i].d = round[next++].d;
        }
    }
    free(round);
    free(spare);
    return ok;
}
