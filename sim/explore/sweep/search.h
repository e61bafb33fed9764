/* Finds the cheapest point within an error budget, and prices few points to do so. */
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
