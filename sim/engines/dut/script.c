#include "engines/dut/script.h"

#include <stdlib.h>
#include <string.h>

#include "arith/term.h"
#include "base/memory.h"

/* The last query of a row, a column or an element. It counts if it is in the open transaction. */
struct holders {
    const struct query **of_row, **of_col, **of_element;
};

static bool agree(const uint64_t *x, size_t x_count, const uint64_t *y, size_t y_count)
{
    return memcmp(x, y, min_size(x_count, y_count) * sizeof *x) == 0;
}

static bool can_join(const struct subject *subject, struct holders at, const struct query *first,
                     const struct query *query)
{
    const struct query *row = *at.of_row, *col = *at.of_col, *element = *at.of_element;
    const struct dot *in = &query->in;

    if (subject->shows_sum ? in->k < query[-1].in.k : in->k != first->in.k)
        return false;
    if (element && element >= first &&
        (element->in.k == in->k || element->in.c != in->c || element->in.row != in->row ||
         element->in.col != in->col))
        return false;
    return (!row || row < first ||
            (agree(row->in.a, row->in.k, in->a, in->k) &&
             same_scales(&row->in, row->in.scales.a, in, in->scales.a))) &&
           (!col || col < first ||
            (agree(col->in.b, col->in.k, in->b, in->k) &&
             same_scales(&col->in, col->in.scales.b, in, in->scales.b)));
}

struct script script_make(const struct subject *subject, const struct query *queries, size_t count)
{
    const size_t rows = (size_t)subject->rows, cols = (size_t)subject->cols;
    const struct query **holder = allocate(rows + cols + rows * cols, sizeof(void *));
    struct script script = {subject, queries, allocate(count + 1, sizeof *script.transaction)};
    struct transaction *open = NULL;

    for (size_t i = 0; i < count; i++) {
        const struct query *query = &queries[i];
        const size_t row = (size_t)query_row(subject, query),
                     col = (size_t)query_col(subject, query);
        const struct holders at = {holder + row, holder + rows + col,
                                   holder + rows + cols + row * cols + col};

        if (!open || !can_join(subject, at, &queries[open->first], query))
            *(open = &script.transaction[script.count++]) = (struct transaction){i};
        *at.of_row = *at.of_col = *at.of_element = query;
        open->end = i + 1;
        script.beats += query->in.k / (size_t)subject->block - open->beats;
        open->beats = query->in.k / (size_t)subject->block;
    }
    script.results = subject->shows_sum ? script.beats : script.count;
    free((void *)holder);
    return script;
}
