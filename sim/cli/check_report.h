/* What `mfmasim check` prints, and its JUnit file. */
#ifndef CLI_CHECK_REPORT_H
#define CLI_CHECK_REPORT_H

#include "base/report.h"

/* The failures come first, so that they can be read while the subject is probed. */
void check_print_failures(json_t *report);
void check_print_ending(json_t *report, bool as_json);

bool junit_write(const char *path, json_t *report, struct message *error);

/* After a run that could not check, no earlier verdict may be left standing. It replaces only a
 * report of ours, since on bad usage the path may be anything. */
void junit_write_error(const char *path, const struct message *cause);

#endif
