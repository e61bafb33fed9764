/* From a block's checkpoint record to its steps. */
#ifndef EXPLAIN_FAMILIES_H
#define EXPLAIN_FAMILIES_H

#include "arith/dot.h"
#include "teach/explain/steps.h"

/* What the unit's family does, in a sentence. */
const char *family_summary(const struct mfmasim_unit *unit);

/* Appends the steps from the terms of the chain's last block to that block's result. */
void family_steps(struct step_list *list, const struct chain *chain);

/* Appends the promotion that followed that block. */
void promotion_steps(struct step_list *list, const struct chain *chain);

#endif
