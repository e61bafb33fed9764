/* A finished sweep as a report. The text, the CSV and the page are all written from it. */
#ifndef SWEEP_TABLE_H
#define SWEEP_TABLE_H

#include "base/report.h"
#include "explore/sweep/sweep.h"

enum column {
    COLUMN_RMS,
    COLUMN_WORST,
    COLUMN_BIAS,
    COLUMN_CORRECT,
    COLUMN_AREA, /* this one and those after it need synthesis */
    COLUMN_DELAY,
    COLUMN_AREA_PER_MAC,
    COLUMNS
};

json_t *table_json(const struct sweep *sweep);

#endif
