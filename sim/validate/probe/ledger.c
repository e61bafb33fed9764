#include "validate/probe/ledger.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void ledger_add(struct ledger *ledger, const struct query *row)
{
    const size_t block = (size_t)max_int(ledger->subject->block, 1);
    const size_t k = (row->in.k + block - 1) / block * block;
    uint64_t *patterns = allocate(2 * k, sizeof *patterns);

    memcpy(patterns, row->in.a, row->in.k * sizeof *patterns);
    memcpy(patterns + k, row->in.b, row->in.k * sizeof *patterns);

    const struct query copy = {{patterns, patterns + k, k, row->in.c}, row->d};

    ledger->rows = reserve(ledger->rows, &ledger->capacity, ledger->count + 1, sizeof copy);
    ledger->rows[ledger->count++] = copy;
}

bool ledger_ask(struct ledger *ledger, struct message *error)
{
    if (!subject_ask(ledger->subject, ledger->rows + ledger->answered,
                     ledger->count - ledger->answered, error))
        return false;
    ledger->answered = ledger->count;
    return true;
}

size_t ledger_find_miss(const struct ledger *ledger, const struct mfmasim_unit *unit, size_t first)
{
    while (first < ledger->answered && ledger_agrees(ledger, unit, &ledger->rows[first]))
        first++;
    return first;
}

void ledger_free(struct ledger *ledger)
{
    for (size_t i = 0; i < ledger->count; i++)
        free((void *)ledger->rows[i].in.a);
    free(ledger->rows);
}
