#include "validate/probe/ledger.h"

#include <stdlib.h>

#include "base/memory.h"

void ledger_add(struct ledger *ledger, const struct query *row)
{
    struct query copy = query_fit(row, ledger->subject, &ledger->plain);
    uint64_t result;

    values_limit(&ledger->plain, ledger->values, &copy);
    if (ledger->values && values_of_row(&ledger->plain, &copy.in, &result) < ledger->values) {
        query_free(&copy);
        return;
    }
    ledger->rows = reserve(ledger->rows, &ledger->capacity, ledger->count + 1, sizeof copy);
    ledger->rows[ledger->count++] = copy;
}

bool ledger_ask(struct ledger *ledger, struct message *error)
{
    if (!subject_ask(ledger->subject, ledger->rows + ledger->answered,
                     ledger->count - ledger->answered, error))
        return false;
    for (; ledger->answered < ledger->count; ledger->answered++) {
        ledger->subject->at_fault = ledger->rows[ledger->answered].unknown;
        if (ledger->subject->at_fault)
            return fail(error, "a result is x; 'mfmasim check' shows such a case");
    }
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
        query_free(&ledger->rows[i]);
    free(ledger->rows);
}
