/* Blocks without a result and results without a block, beyond what a window's edges explain. */
#ifndef CHECK_LOOSE_ENDS_H
#define CHECK_LOOSE_ENDS_H

#include "validate/check/pairing.h"

/* The sample that shows such a fault, with the fault in `fault`; or NULL. */
const struct sample *find_loose_end(const struct samples *samples, const struct pairing *pairing,
                                    struct message *fault);

#endif
