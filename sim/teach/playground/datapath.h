/* The steps of `explain`, as the parts of a datapath and the values that leave them. */
#ifndef PLAYGROUND_DATAPATH_H
#define PLAYGROUND_DATAPATH_H

#include "teach/explain/explanation.h"

/* Writes the member "parts". Every value that a step changes is there, in the order of the steps.
 */
void web_datapath(FILE *out, const struct explanation *explanation);

/* Writes the members "exact", "deviation", "ulps" and "account". */
void web_verdict(FILE *out, const struct explanation *explanation);

#endif
