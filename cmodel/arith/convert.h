/* Between bit patterns and doubles. */
#ifndef ARITH_CONVERT_H
#define ARITH_CONVERT_H

#include "arith/round.h"

/* Exact, but for the bits that the format ignores. */
double decode(const struct format *format, uint64_t bits);

/* Rounds to the format as it is stored, so xf32 gets all of f32's bits. Out of range gives
 * infinity, or NaN in a format without one. A format with neither saturates and takes NaN as 0.
 * Adds EVENT_INEXACT, EVENT_OVERFLOW and EVENT_UNDERFLOW to *events as they apply. */
uint64_t encode(const struct format *format, double value, int mode, unsigned *events);

#endif
