/* Every row put to the subject, with its answer. Nothing is ever forgotten. */
#ifndef PROBE_LEDGER_H
#define PROBE_LEDGER_H

#include "arith/dot.h"
#include "engines/subject.h"
#include "files/row.h"
#include "validate/values.h"

struct ledger {
    struct subject *subject;
    bool any_nan; /* a NaN stands for any other */
    enum values values;
    struct mfmasim_unit plain; /* any unit of the formats, by which a row's values are told */
    struct query *rows;
    size_t count, capacity;
    size_t answered; /* the rows after these wait for ledger_ask() */
};

/* Keeps a copy of the row as the subject will see it, unless it needs other values. */
void ledger_add(struct ledger *ledger, const struct query *row);

bool ledger_ask(struct ledger *ledger, struct message *error);

/* The first row from `first` on that contradicts the unit, or `answered` if none does. */
size_t ledger_find_miss(const struct ledger *ledger, const struct mfmasim_unit *unit, size_t first);

void ledger_free(struct ledger *ledger);

static inline uint64_t predict(const struct mfmasim_unit *unit, const struct query *row)
{
    return dot_row(unit, &row->in);
}

static inline bool ledger_agrees(const struct ledger *ledger, const struct mfmasim_unit *unit,
                                 const struct query *row)
{
    const struct expected nan = {.kind = EXPECT_NAN};
    const uint64_t d = predict(unit, row);

    return d == row->d || (ledger->any_nan && expected_matches(&unit->out, nan, d) &&
                           expected_matches(&unit->out, nan, row->d));
}

#endif
