/* Finds the cheapest point within an error budget, and prices few points to do so.
 *
 * The search assumes:
 *
 * - Adding bits does not lower a cost. If two points differ only in widths, the narrower is
 *   priced first, and its price is a floor for the wider. The widths are the keys `align_bits`,
 *   `sum_bits`, `c_bits`, `norm_bits`, `out_bits` and `random_bits`, the two ends of a fixed
 *   register, and a format's fraction bits.
 * - Within a family, each value of a key multiplies the cost by about the same factor, whatever
 *   the other keys are. The search refits those factors after each price. It passes over a point
 *   that would lose even at two standard deviations below its estimate.
 * - The tools' noise is about 1% in area, 2% in energy and 5% in delay. */
#ifndef SWEEP_SEARCH_H
#define SWEEP_SEARCH_H

#include "explore/sweep/sweep.h"

/* The largest RMS error on any workload. */
double search_rms(const struct sweep *sweep, size_t point);

/* Whether the point was asked for, has not failed, and is within the budget. */
bool search_admits(const struct sweep *sweep, size_t point);

/* The cheapest of those that has a price, or NO_POINT. */
int search_winner(const struct sweep *sweep);

/* All errors must have been measured. Price each point that search_next gives, and then pass it to
 * search_learn, until it gives NO_POINT. */
struct search *search_begin(const struct sweep *sweep);
int search_next(const struct search *search);
void search_learn(struct search *search, size_t point);
void search_end(struct search *search);

#endif
