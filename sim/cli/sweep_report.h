/* What `mfmasim sweep` prints and writes. */
#ifndef CLI_SWEEP_REPORT_H
#define CLI_SWEEP_REPORT_H

#include "base/output.h"
#include "explore/sweep/sweep.h"

enum sweep_file { SWEEP_CSV, SWEEP_HTML, SWEEP_SVG, SWEEP_FILES };

/* Start from all zeros. */
struct sweep_report {
    char *path[SWEEP_FILES]; /* NULL if not wanted */
    int as_json;
    struct output output[SWEEP_FILES];
};

/* Before the long work: can all this be written? It leaves no file that a kill would strand. */
bool sweep_report_check(struct sweep_report *report, struct message *error);

/* `command` is for the page; `seconds` is how long the sweep took. */
bool sweep_report_write(struct sweep_report *report, const struct sweep *sweep, const char *command,
                        double seconds, struct message *error);

void sweep_report_close(struct sweep_report *report);

#endif
