/* mfmasim_decode and mfmasim_encode against the oracle's formats. */
#ifndef ORACLE_CONVERSIONS_H
#define ORACLE_CONVERSIONS_H

#include <mfmasim.h>

#include "number.h"
#include "rng.h"

enum { PATTERNS_PER_OPERAND = 256 }; /* all there are, in formats of up to 8 bits */

/* Decodes patterns of `format`, and encodes the values at and around each. Prints the first
 * disagreement. */
bool conversions_agree(const mfmasim_unit *unit, mfmasim_operand operand,
                       const struct format *format, struct rng *rng);

#endif
