/* Compares a subject's results with a unit's, a batch at a time, and keeps what differs. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "cosim/stimulus/cases.h"
#include "engines/subject.h"
#include "files/row.h"

enum { CHECK_BATCH = 4096, ENOUGH_FAILURES = 1000 };

/* What counts as right. */
struct reference {
    struct mfmasim_unit unit;
    bool exact_nan; /* otherwise any NaN stands for any other */
};

uint64_t reference_result(const struct reference *reference, const struct query *query);
bool reference_accepts(const struct reference *reference, const struct query *query);

/* Queries, with the patterns that they point to. */
struct case_list {
    struct query *queries;
    char **places; /* where each came from; NULL for a random case of a batch */
    size_t count;
    uint64_t *patterns;
    size_t longest;
};

void case_list_open(struct case_list *list, size_t capacity, size_t longest);

/* Copies the query, filled up with +0 to `k`, and takes `place`. */
struct query *case_list_add(struct case_list *list, const struct query *query, size_t k,
                            char *place);

void case_list_clear(struct case_list *list);
void case_list_free(struct case_list *list);

enum phase { PHASE_DIRECTED, PHASE_RANDOM, PHASE_GIVEN, PHASES };

struct tally {
    uint64_t passed, failed;
};

struct check {
    struct reference reference;
    struct subject *subject; /* NULL if the rows bring their results */

    enum phase phase;
    struct tally tallies[PHASES];
    struct case_list batch;
    struct case_list failures;

    /* The first batch that went wrong, and its first wrong result; or its count, after a fault. */
    struct case_list scene;
    size_t culprit;
};

void check_open(struct check *check);

/* A row_sink's `take`. A row longer than the subject takes becomes several cases, each with the
 * right c. Without a subject, the row's d is the result. */
bool check_take(void *check, const struct row *row, struct message *error);

/* Adds the random cases from `first` on, up to a batch of them. */
void check_add_random(struct check *check, struct scene *scene, uint64_t first, size_t count);

/* Runs what has been added. */
bool check_flush(struct check *check, struct message *error);

/* A subject is asked no more once it has failed this often, so that every failure can be kept. */
static inline bool check_has_seen_enough(const struct check *check)
{
    return check->failures.count >= ENOUGH_FAILURES;
}

void check_close(struct check *check);

#endif
