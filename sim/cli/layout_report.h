/* What `mfmasim layout` prints. */
#ifndef CLI_LAYOUT_REPORT_H
#define CLI_LAYOUT_REPORT_H

#include "programs/layout/view.h"

enum form { AS_TABLE, AS_CSV, AS_JSON };

void instructions_print(const struct mfmasim_isa *isa, enum form form);
void view_print(const struct view *view, enum form form);

#endif
