#include "validate/check/check.h"

#include <inttypes.h>
#include <stdlib.h>

#include "arith/dot.h"
#include "base/memory.h"

uint64_t reference_result(const struct reference *reference, const struct query *query)
{
    return dot_row(&reference->unit, &query->in);
}

bool reference_accepts(const struct reference *reference, const struct query *query)
{
    const struct format *out = &reference->unit.out;
    const struct expected nan = {.kind = EXPECT_NAN};
    const uint64_t expected = reference_result(reference, query);

    return query->d == expected || (!reference->exact_nan && expected_matches(out, nan, expected) &&
                                    expected_matches(out, nan, query->d));
}

void case_list_open(struct case_list *list, size_t capacity, size_t longest)
{
    *list = (struct case_list){.queries = allocate(capacity, sizeof *list->queries),
                               .places = allocate(capacity, sizeof *list->places),
                               .patterns = allocate(2 * capacity * longest, sizeof(uint64_t)),
                               .longest = longest};
}

struct query *case_list_add(struct case_list *list, const struct query *query, size_t k,
                            char *place)
{
    uint64_t *a = list->patterns + 2 * list->count * list->longest, *b = a + list->longest;

    for (size_t i = 0; i < k; i++) {
        a[i] = i < query->in.k ? query->in.a[i] : 0;
        b[i] = i < query->in.k ? query->in.b[i] : 0;
    }
    list->places[list->count] = place;
    list->queries[list->count] = (struct query){{a, b, k, query->in.c}, query->d};
    return &list->queries[list->count++];
}

void case_list_clear(struct case_list *list)
{
    while (list->count)
        free(list->places[--list->count]);
}

void case_list_free(struct case_list *list)
{
    case_list_clear(list);
    free(list->queries);
    free(list->places);
    free(list->patterns);
}

static bool takes_any_length(const struct check *check)
{
    return check->subject && !check->subject->block;
}

void check_open(struct check *check)
{
    const size_t longest =
        (size_t)check->reference.unit.block * (takes_any_length(check) ? CASE_BLOCKS : 1);

    case_list_open(&check->batch, CHECK_BATCH, longest);
    case_list_open(&check->scene, CHECK_BATCH, longest);
    case_list_open(&check->failures, ENOUGH_FAILURES + CHECK_BATCH,
                   longest); /* with one to spare */
}

static const struct query *add(struct check *check, const struct query *query, char *place)
{
    const size_t longest = check->batch.longest;

    return case_list_add(&check->batch, query,
                         takes_any_length(check) && query->in.k < longest ? query->in.k : longest,
                         place);
}

bool check_take(void *context, const struct row *row, struct message *error)
{
    struct check *check = context;
    uint64_t c = row->in.c;

    for (size_t done = 0; done < row->in.k; done += check->batch.longest) {
        const struct query rest = {{row->in.a + done, row->in.b + done, row->in.k - done, c},
                                   row->d.bits};
        char *place = check->phase == PHASE_DIRECTED ? text_of("directed case '%s'", row->label)
                                                     : text_of("%s:%" PRIu64, row->file, row->line);

        c = reference_result(&check->reference, add(check, &rest, place));
        if (check->batch.count == CHECK_BATCH && !check_flush(check, error))
            return false;
    }
    return true;
}

void check_add_random(struct check *check, struct scene *scene, uint64_t first, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add(check, &(struct query){.in = case_generate(scene, first + i)}, NULL);
}

static void keep_failure(struct check *check, size_t index)
{
    const struct tally *tally = &check->tallies[check->phase];
    const struct query *query = &check->batch.queries[index];
    const char *place = check->batch.places[index];

    case_list_add(&check->failures, query, query->in.k,
                  place ? text_of("%s", place)
                        : text_of("random case %" PRIu64, tally->passed + tally->failed));
}

bool check_flush(struct check *check, struct message *error)
{
    struct case_list *batch = &check->batch;
    struct tally *tally = &check->tallies[check->phase];
    const bool has_room = !check_has_seen_enough(check);

    if (check->subject && !has_room)
        case_list_clear(batch);

    const bool ok = !check->subject || !batch->count ||
                    check->subject->answer(check->subject, batch->queries, batch->count, error);
    size_t culprit = batch->count;

    for (size_t i = 0; ok && i < batch->count; i++) {
        if (reference_accepts(&check->reference, &batch->queries[i])) {
            tally->passed++;
            continue;
        }
        if (has_room)
            keep_failure(check, i);
        culprit = culprit < i ? culprit : i;
        tally->failed++;
    }
    if (!ok || (culprit < batch->count && !check->scene.count)) {
        const struct case_list spare = check->scene;

        check->scene = *batch;
        check->culprit = culprit;
        *batch = spare;
    }
    case_list_clear(batch);
    return ok;
}

void check_close(struct check *check)
{
    case_list_free(&check->batch);
    case_list_free(&check->scene);
    case_list_free(&check->failures);
}
