/* A finished sweep as a report. The text, the CSV and the page are all written from it. */
#ifndef SWEEP_TABLE_H
#define SWEEP_TABLE_H

#include "base/report.h"
#include "explore/sweep/sweep.h"

json_t *table_json(const struct sweep *sweep);

/* Rounded for people. */
struct phrase figure_text(double value, int digits);

#endif
