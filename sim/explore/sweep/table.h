/* A finished sweep as rows: one for each workload and measured point. */
#ifndef SWEEP_TABLE_H
#define SWEEP_TABLE_H

#include <stdio.h>

#include "base/number.h"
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

extern const char *const column_names[COLUMNS];

static inline int table_columns(const struct sweep *sweep)
{
    return sweep->flow ? COLUMNS : COLUMN_AREA;
}

double table_value(const struct sweep *sweep, size_t point, size_t workload, int column);

/* Rounded for people. */
struct number_text table_text(const struct sweep *sweep, size_t point, size_t workload, int column);

void table_print(const struct sweep *sweep, FILE *file);
void table_write_csv(const struct sweep *sweep, FILE *file);

#endif
