/* What `run` says about a program: its hazards, its schedule and its totals. */
#ifndef CLI_RUN_REPORT_H
#define CLI_RUN_REPORT_H

#include <jansson.h>

#include "files/program.h"
#include "isa/hazard.h"

void report_warning(const char *text);

/* Adds it to a JSON array, and warns of the first few; the second says how many more there are. */
void report_hazard(json_t *list, const char *file, const struct statement *producer,
                   const struct statement *consumer, struct hazard hazard);
void report_further_hazards(const json_t *list, const char *file);

/* Warns of each missing wait state, and returns them as a JSON array. */
json_t *report_hazards(const struct mfmasim_isa *isa, const struct program *program);

struct issue_log {
    const struct mfmasim_isa *isa;
    const struct program *program;
    const uint64_t *clock; /* on which each statement issued */
};

/* With `listing`, every instruction first. The last line is "N cycles". */
void issue_log_print(const struct issue_log *log, bool listing);

json_t *issue_log_json(const struct issue_log *log);

#endif
