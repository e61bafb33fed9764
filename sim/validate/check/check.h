/* Compares a subject's results with a unit's, a batch at a time, and keeps what differs. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "files/row.h"
#include "validate/check/case_list.h"
#include "validate/check/verdict.h"

enum { CHECK_BATCH = 4096, ENOUGH_FAILURES = 1000 };

enum phase { PHASE_DIRECTED, PHASE_RANDOM, PHASE_GIVEN, PHASES };

struct tally {
    uint64_t passed, failed;
};

/* Start from all zeros, but for the first two. */
struct check {
    struct reference reference;
    struct subject *subject; /* NULL if the rows bring their results */

    enum phase phase;
    struct tally tallies[PHASES];
    struct tally by_values[VALUE_CLASSES];
    uint64_t left_out; /* for their values */

    struct case_list batch;
    size_t batch_products;

    struct case_list failures; /* up to ENOUGH_FAILURES of each kind */
    struct kind {
        uint64_t count;
        size_t first; /* among the failures */

        /* The first batch that went wrong in this way, and its first such result. */
        struct case_list scene;
        size_t culprit;
    } kinds[KINDS];
};

/* Adds cases that fit the subject, as a tile: its rows take a and c from them in turn, and its
 * columns b. Every element is checked, and so is every running sum that the subject shows. */
bool check_add(struct check *check, const struct case_list *cases, struct message *error);

/* A row_sink's `take`. A subject that takes only blocks gets each with the right c. */
bool check_take(void *check, const struct row *row, struct message *error);

/* Runs what has been added. After a fault, the batch is left as it was. */
bool check_flush(struct check *check, struct message *error);

/* Counts a result. Returns whether it is the first of its kind of failure. */
bool check_count(struct check *check, const struct query *query, struct verdict verdict,
                 struct origin origin);

/* Failures on other values do not stop a check, so that it can tell whether there are only those.
 */
static inline bool check_has_seen_enough(const struct check *check)
{
    return check->by_values[VALUES_NORMAL].failed >= ENOUGH_FAILURES;
}

/* Fills `order` with the kinds of failure that were met, the commonest first, and counts them. */
size_t check_rank_kinds(const struct check *check, int order[KINDS]);

/* Whoever feeds a design its blocks has already put them in order. So unless the subject takes
 * whole spans of order=pairs, the reference adds products as they come. */
void check_settle_order(struct check *check);

void check_close(struct check *check);

#endif
