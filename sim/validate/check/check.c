#include "validate/check/check.h"

#include <inttypes.h>
#include <stdlib.h>

#include "arith/dot.h"
#include "base/memory.h"
#include "cosim/stimulus/scenario.h"

enum { BATCH_PRODUCTS = 1 << 22 };

static bool add_element(struct check *check, const struct query *query, struct origin origin,
                        struct message *error)
{
    const struct reference *reference = &check->reference;
    uint64_t result;

    if (reference->values &&
        values_of_row(&reference->unit, &query->in, &result) < reference->values) {
        check->left_out++;
        return true;
    }
    case_list_adopt(&check->batch, query_copy(query, query->in.k), origin);
    check->batch_products += query->in.k;
    return (check->batch.count < CHECK_BATCH && check->batch_products < BATCH_PRODUCTS) ||
           check_flush(check, error);
}

/* A case's own a and b meet on a diagonal, which moves on from tile to tile. */
bool check_add(struct check *check, const struct case_list *cases, struct message *error)
{
    const struct subject *subject = check->subject;
    const size_t count = cases->count, shift = cases->origins->number / count;
    const size_t cols = (size_t)subject->cols, elements = (size_t)subject->rows * cols;
    size_t k = SIZE_MAX;
    bool ok = true;

    for (size_t i = 0; i < count; i++)
        k = min_size(k, cases->queries[i].in.k);

    const size_t step =
        subject->shows_sum && k <= (size_t)2 * LONGEST_CASE ? (size_t)subject->block : k;

    for (size_t length = step; ok && length <= k; length += step) {
        for (size_t at = 0; ok && at < elements; at++) {
            const size_t row = at / cols, col = at % cols;
            struct query query = cases->queries[row % count];

            query.in.b = cases->queries[(col + shift) % count].in.b;
            query.in.scales.b = cases->queries[(col + shift) % count].in.scales.b;
            query.in.k = length;
            query.in.row = query.in.row * (uint32_t)subject->rows + (uint32_t)row;
            query.in.col = (uint32_t)col;
            ok = add_element(check, &query, cases->origins[row % count], error);
        }
    }
    return ok;
}

bool check_take(void *context, const struct row *row, struct message *error)
{
    struct check *check = context;
    const struct mfmasim_unit *unit = &check->reference.unit;
    const size_t step =
        subject_takes_rows(check->subject) ? row->in.k : (size_t)check->subject->block;
    char *place = check->phase == PHASE_DIRECTED ? text_of("directed case '%s'", row->label)
                                                 : text_of("%s:%" PRIu64, row->file, row->line);
    struct case_list piece = {0};
    struct dot rest = row->in;
    bool ok = true;

    for (size_t done = 0; ok && done < row->in.k; done += step) {
        rest = (struct dot){row->in.a + done, row->in.b + done, min_size(step, row->in.k - done),
                            rest.c, .scales = scales_from(row->in.scales, done)};
        case_list_adopt(&piece, query_fit(&(struct query){rest}, check->subject, unit),
                        (struct origin){place});
        rest.c = step < row->in.k ? dot_row(unit, &rest) : 0;
        ok = check_add(check, &piece, error);
        case_list_clear(&piece);
    }
    case_list_free(&piece);
    free(place);
    return ok;
}

bool check_count(struct check *check, const struct query *query, struct verdict verdict,
                 struct origin origin)
{
    struct tally *tallies[] = {&check->tallies[check->phase], &check->by_values[verdict.values]};
    struct kind *kind = &check->kinds[kind_of(verdict)];

    for (int i = 0; i < 2; i++)
        ++*(verdict.miss ? &tallies[i]->failed : &tallies[i]->passed);
    if (!verdict.miss)
        return false;
    if (!kind->count)
        kind->first = check->failures.count;
    if (kind->count < (query->in.k > LONGEST_CASE ? 1 : ENOUGH_FAILURES))
        case_list_adopt(&check->failures, query_copy(query, query->in.k), origin);
    return ++kind->count == 1;
}

bool check_flush(struct check *check, struct message *error)
{
    struct case_list *batch = &check->batch;

    if (check_has_seen_enough(check))
        case_list_clear(batch);
    if (batch->count &&
        !check->subject->answer(check->subject, batch->queries, batch->count, error))
        return false;
    for (size_t i = 0; i < batch->count; i++) {
        const struct verdict verdict = reference_judge(&check->reference, &batch->queries[i]);
        struct kind *kind = &check->kinds[kind_of(verdict)];

        if (!check_count(check, &batch->queries[i], verdict, batch->origins[i]))
            continue;
        kind->culprit = i;
        for (size_t at = 0; at < batch->count; at++)
            case_list_add(&kind->scene, &batch->queries[at]);
    }
    case_list_clear(batch);
    check->batch_products = 0;
    return true;
}

size_t check_rank_kinds(const struct check *check, int order[KINDS])
{
    size_t count = 0;

    for (int kind = 0; kind < KINDS; kind++) {
        size_t at = count;

        if (!check->kinds[kind].count)
            continue;
        for (count++; at && check->kinds[order[at - 1]].count <= check->kinds[kind].count; at--)
            order[at] = order[at - 1];
        order[at] = kind;
    }
    return count;
}

void check_settle_order(struct check *check)
{
    struct mfmasim_unit *unit = &check->reference.unit;

    if (check->subject && check->subject->block % PAIRS_SPAN == 0)
        return;
    unit->order = ORDER_RISING;
    unit_rename(unit, &(struct message){0});
}

void check_close(struct check *check)
{
    case_list_free(&check->batch);
    case_list_free(&check->failures);
    for (int kind = 0; kind < KINDS; kind++)
        case_list_free(&check->kinds[kind].scene);
}
