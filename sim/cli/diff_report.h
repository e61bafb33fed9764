/* What `mfmasim diff` prints. */
#ifndef CLI_DIFF_REPORT_H
#define CLI_DIFF_REPORT_H

#include "explore/diff/diff.h"

void diff_print(const struct diff *diff, bool as_json);

#endif
