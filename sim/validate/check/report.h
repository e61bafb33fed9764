/* What check found. The report is a JSON object with a list of "failures". */
#ifndef CHECK_REPORT_H
#define CHECK_REPORT_H

#include "base/report.h"
#include "validate/check/check.h"

enum { LONGEST_SHOWN = 512 /* products */ };

/* Takes `text`. Where it is not UTF-8, as a file's name may be, all but ASCII becomes '?'. */
void report_set_text(json_t *object, const char *key, char *text);

/* The query as a row of a vector file, with the right result; for the caller to free. */
char *report_vector(const struct reference *reference, const struct query *query);

void report_set_vectors(json_t *failure, const char *key, const struct reference *reference,
                        const struct query *queries, size_t count);

/* Where one of the check's failures was found, for the caller to free; and that with its case. */
char *report_place(const struct check *check, size_t failure);
json_t *report_found(const struct check *check, size_t failure);

/* Adds a failure to the report, and returns it. `query` is NULL for a fault with no one case. */
json_t *report_add_failure(json_t *report, const struct reference *reference, const char *message,
                           const struct query *query);

/* Adds the counts of each phase that ran, their totals, and the kinds of failure. */
void report_add_tallies(json_t *report, const struct check *check);

#endif
