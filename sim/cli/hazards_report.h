/* What `hazards` found, as text and as JSON. */
#ifndef CLI_HAZARDS_REPORT_H
#define CLI_HAZARDS_REPORT_H

#include <jansson.h>

#include "programs/hazards/paths.h"

struct findings {
    const struct flow *flow;
    const char *arch;
    const struct hazard *worst; /* of each node */
};

struct findings_count {
    size_t matrix, violations, warnings, unclassified;
};

struct findings_count findings_count(const struct findings *findings);
void findings_print(const struct findings *findings);
json_t *findings_json(const struct findings *findings);

#endif
