/* What check found. It is first a JSON object, from which the text and JUnit XML are written. */
#ifndef CLI_CHECK_REPORT_H
#define CLI_CHECK_REPORT_H

#include "cli/command.h"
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

/* Each failure; then what the subject behaves as; then the counts. */
void report_write_failures(FILE *file, const json_t *report);
void report_write_diagnosis(FILE *file, const json_t *report);
void report_write_tallies(FILE *file, const json_t *report);

/* One test case for each phase. */
void report_write_junit(FILE *file, const json_t *report);

#endif
