/* What `mfmasim diff` prints. */
#ifndef CLI_DIFF_REPORT_H
#define CLI_DIFF_REPORT_H

#include "cli/diff_observed.h"

void diff_print(const struct diff *diff, const struct diff_files *files, bool detail, bool as_json);

#endif
