#include "validate/check/shrink.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    STARTS = 4,       /* failures to shrink */
    LONE_TRIES = 32,  /* failures to send alone in search of those */
    MOST_RUNS = 4000, /* of a sequence; then the smallest so far must do */
};

struct shrinker {
    const struct check *check;
    int kind;
    struct case_list best, spare, candidates;
    int runs;
};

/* What a neighbour does to a result has no kind of its own, so a sequence may miss in any way. */
static size_t first_wrong(const struct shrinker *shrinker, const struct query *queries,
                          size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct verdict verdict = reference_judge(&shrinker->check->reference, &queries[i]);

        if (verdict.miss && (int)verdict.values >= shrinker->kind % VALUE_CLASSES &&
            (count > 1 || (int)verdict.miss == shrinker->kind / VALUE_CLASSES))
            return i;
    }
    return count;
}

static void copy_cases(struct case_list *list, const struct query *queries, size_t count)
{
    case_list_clear(list);
    for (size_t i = 0; i < count; i++)
        case_list_add(list, &queries[i]);
}

/* For indices into the queries of `list`; equals stay in their order. */
static int compare_indices(const void *first, const void *second, void *list)
{
    const size_t x = *(const size_t *)first, y = *(const size_t *)second;
    const struct query *queries = ((const struct case_list *)list)->queries;
    const int order = compare_sizes(&queries[x], &queries[y]);

    return order ? order : (x > y) - (x < y);
}

static size_t *smallest_first(const struct case_list *list)
{
    struct case_list context = *list;
    size_t *order = allocate(list->count + 1, sizeof *order);

    for (size_t i = 0; i < list->count; i++)
        order[i] = i;
    qsort_r(order, list->count, sizeof *order, compare_indices, &context);
    return order;
}

/* Sends the cases in a row, and takes them as the best so far if a result is wrong. */
static bool try_sequence(struct shrinker *shrinker, const struct query *queries, size_t count,
                         bool *taken, struct message *error)
{
    struct subject *subject = shrinker->check->subject;
    struct case_list trial = shrinker->spare;

    copy_cases(&trial, queries, count);
    shrinker->runs++;

    const bool ok = subject->answer(subject, trial.queries, count, error);

    *taken = ok && first_wrong(shrinker, trial.queries, count) < count;
    shrinker->spare = *taken ? shrinker->best : trial;
    if (*taken)
        shrinker->best = trial;
    return ok;
}

/* Puts each candidate in place of case `focus`, until one fails. Those for a lone case are first
 * sifted in one batch. */
static bool try_candidates(struct shrinker *shrinker, size_t focus, bool *taken,
                           struct message *error)
{
    const struct check *check = shrinker->check;
    struct case_list *list = &shrinker->candidates;
    const size_t count = shrinker->best.count;
    struct query sequence[LONGEST_SEQUENCE];
    size_t *order = smallest_first(list);
    bool ok = count > 1 || !list->count ||
              check->subject->answer(check->subject, list->queries, list->count, error);

    memcpy(sequence, shrinker->best.queries, count * sizeof *sequence);
    *taken = false;
    for (size_t i = 0; ok && !*taken && i < list->count && shrinker->runs < MOST_RUNS; i++) {
        sequence[focus] = list->queries[order[i]];
        if (count > 1 || first_wrong(shrinker, &sequence[focus], 1) == 0)
            ok = try_sequence(shrinker, sequence, count, taken, error);
    }
    case_list_clear(list);
    free(order);
    return ok;
}

static bool descend(struct shrinker *shrinker, size_t focus, struct message *error)
{
    for (int move = 0; move < MOVES;) {
        bool taken;

        propose_smaller(shrinker->check, &shrinker->best.queries[focus], move,
                        &shrinker->candidates);
        if (!try_candidates(shrinker, focus, &taken, error))
            return false;
        move = taken ? 0 : move + 1;
    }
    return true;
}

static bool shrink_lone_cases(struct shrinker *shrinker, struct shrunk *shrunk,
                              struct message *error)
{
    const struct check *check = shrinker->check;
    size_t *order = smallest_first(&check->failures);
    bool ok = true;

    for (size_t i = 0, tries = 0, starts = 0;
         ok && i < check->failures.count && tries < LONE_TRIES && starts < STARTS; i++) {
        const struct query *failure = &check->failures.queries[order[i]];
        bool fails;

        if (kind_of(reference_judge(&check->reference, failure)) != shrinker->kind)
            continue;
        ok = try_sequence(shrinker, failure, 1, &fails, error) &&
             (!fails || descend(shrinker, 0, error));
        tries++;
        starts += fails;
        if (fails && (!shrunk->cases.count ||
                      compare_sizes(shrinker->best.queries, shrunk->cases.queries) < 0)) {
            copy_cases(&shrunk->cases, shrinker->best.queries, 1);
            shrunk->original = order[i];
        }
    }
    free(order);
    return ok;
}

static bool drop_cases(struct shrinker *shrinker, struct message *error)
{
    for (size_t i = 0; i < shrinker->best.count && shrinker->best.count > 2;) {
        const size_t count = shrinker->best.count - 1;
        struct query sequence[LONGEST_SEQUENCE];
        bool taken;

        for (size_t j = 0; j < count; j++)
            sequence[j] = shrinker->best.queries[j + (j >= i)];
        if (!try_sequence(shrinker, sequence, count, &taken, error))
            return false;
        i = taken ? 0 : i + 1;
    }
    return true;
}

/* Takes ever more neighbours of the first wrong result, until they bring it back. */
static bool shrink_sequence(struct shrinker *shrinker, struct case_list *smallest,
                            struct message *error)
{
    const struct case_list *scene = &shrinker->check->kinds[shrinker->kind].scene;
    const size_t culprit = shrinker->check->kinds[shrinker->kind].culprit;
    bool ok = true, fails = false;

    for (size_t reach = 1; ok && !fails && reach <= REACH; reach *= 2) {
        const size_t first = culprit > reach ? culprit - reach : 0;
        const size_t end = culprit + reach < scene->count ? culprit + reach + 1 : scene->count;

        ok = try_sequence(shrinker, scene->queries + first, end - first, &fails, error);
    }
    if (!fails)
        return ok;
    ok = drop_cases(shrinker, error);
    for (size_t focus = 0; ok && focus < shrinker->best.count; focus++)
        ok = descend(shrinker, focus, error);
    copy_cases(smallest, shrinker->best.queries, shrinker->best.count);
    return ok;
}

bool shrink_failures(const struct check *check, int kind, struct shrunk *shrunk,
                     struct message *error)
{
    struct shrinker shrinker = {check, kind};

    *shrunk = (struct shrunk){.original = check->kinds[kind].first};

    const bool ok = shrink_lone_cases(&shrinker, shrunk, error) &&
                    (shrunk->cases.count || shrink_sequence(&shrinker, &shrunk->cases, error));

    shrunk->wrong = first_wrong(&shrinker, shrunk->cases.queries, shrunk->cases.count);
    case_list_free(&shrinker.best);
    case_list_free(&shrinker.spare);
    case_list_free(&shrinker.candidates);
    return ok;
}
