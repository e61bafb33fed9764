/* What check found. The report is a JSON object with a list of "failures". */
#ifndef CHECK_REPORT_H
#define CHECK_REPORT_H

#include "base/report.h"
#include "validate/check/check.h"

/* Takes `text`. Where it is not UTF-8, as a file's name may be, all but ASCII becomes '?'. */
void report_set_text(json_t *object, const char *key, char *text);

/* The query as a row of a vector file, with the right result; for the caller to free. */
char *report_vector(const struct reference *reference, const struct query *query);

void report_set_vectors(json_t *failure, const char *key, const struct reference *reference,
                        const struct query *queries, size_t count);

/* Adds a failure to the report, and returns it. `query` is NULL for a fault with no one case. */
json_t *report_add_failure(json_t *report, const struct reference *reference, const char *message,
                           const struct query *query);

/* Adds the counts of each phase that ran, and their totals. */
void report_add_tallies(json_t *report, const struct check *check);

#endif
