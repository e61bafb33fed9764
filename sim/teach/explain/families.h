/* From a block's checkpoint record to its steps. */
#ifndef EXPLAIN_FAMILIES_H
#define EXPLAIN_FAMILIES_H

#include "arith/record.h"
#include "teach/explain/steps.h"

/* What the unit's family does, in a sentence. */
const char *family_summary(const struct mfmasim_unit *unit);

/* Appends the steps from the terms of block list->block to its result. */
void family_steps(struct step_list *list, const struct mfmasim_unit *unit,
                  const struct record *record);

#endif
