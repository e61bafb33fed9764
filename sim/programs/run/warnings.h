/* The missing wait states that a run meets. */
#ifndef RUN_WARNINGS_H
#define RUN_WARNINGS_H

#include "base/report.h"
#include "files/assembly/program.h"
#include "isa/hazard.h"

/* Adds it to a JSON array, and warns of the first few; the second says how many more there are. */
void warn_of_hazard(json_t *list, const struct statement *producer,
                    const struct statement *consumer, struct hazard hazard);
void warn_of_further_hazards(const json_t *list, const char *file);

#endif
