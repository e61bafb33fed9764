/* What a probe found, on standard output. */
#ifndef CLI_PROBE_REPORT_H
#define CLI_PROBE_REPORT_H

#include "validate/probe/probe.h"

/* If a unit was found, its name is the last line. */
void probe_report_text(const struct probe_request *request, const struct probe_result *result);

void probe_report_json(const struct probe_request *request, const struct probe_result *result);

#endif
