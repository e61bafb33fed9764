/* Queries as a design gets them. A transaction is a whole tile of whole rows, and a beat is one
 * block of it. Neighbouring queries share a transaction where they can: the elements of a tile, and
 * a row with its own beginnings, whose results are the running sums. */
#ifndef DUT_SCRIPT_H
#define DUT_SCRIPT_H

#include "engines/subject.h"

struct transaction {
    size_t first, end; /* its queries */
    size_t beats;
};

struct script {
    const struct subject *subject;
    const struct query *queries;
    struct transaction *transaction; /* for the caller to free */
    size_t count, beats, results;
};

struct script script_make(const struct subject *subject, const struct query *queries, size_t count);

/* A beat of a script. Past the last one, `transaction` is the script's count. */
struct cue {
    size_t transaction, beat;
    size_t number; /* of the steps that led here */
};

static inline bool cue_is_last(const struct script *script, struct cue cue)
{
    return cue.beat + 1 == script->transaction[cue.transaction].beats;
}

static inline bool cue_has_result(const struct script *script, struct cue cue)
{
    return script->subject->shows_sum || cue_is_last(script, cue);
}

static inline struct cue cue_next(const struct script *script, struct cue cue)
{
    return cue_is_last(script, cue) ? (struct cue){cue.transaction + 1, 0, cue.number + 1}
                                    : (struct cue){cue.transaction, cue.beat + 1, cue.number + 1};
}

static inline int query_row(const struct subject *subject, const struct query *query)
{
    return (int)(query->in.row % (uint32_t)subject->rows);
}

static inline int query_col(const struct subject *subject, const struct query *query)
{
    return (int)(query->in.col % (uint32_t)subject->cols);
}

#endif
