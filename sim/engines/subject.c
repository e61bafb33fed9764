#include "engines/subject.h"

#include <stdlib.h>

#include "base/memory.h"

bool subject_ask(struct subject *subject, struct query *queries, size_t count,
                 struct message *error)
{
    const size_t block = (size_t)subject->block;

    if (!block || !count)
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
            if (done < queries[i].in.k)
                queries[i].d = round[next++].d;
        }
    }
    free(round);
    free(spare);
    return ok;
}
