/* A stretch of a run, cut into a bounded number of columns of equal length. */
#ifndef TIMELINE_COLUMNS_H
#define TIMELINE_COLUMNS_H

#include "programs/cu/schedule.h"

enum {
    MOST_COLUMNS = 480,
    FINEST_COLUMN = 4, /* clocks; no state is shorter */
    NO_STATE = WAVE_STATES,
};

struct stretch {
    uint64_t first, step; /* its first clock, and the clocks in a column */
    int columns;
};

struct stretch whole_run(const struct schedule *schedule);

/* At full detail, around the middle of the matrix work; for a run too long to show that way. */
struct stretch middle_of_run(const struct schedule *schedule);

uint64_t stretch_end(struct stretch stretch);

/* The state that fills most of each column, or NO_STATE once the wave has ended. */
void wave_columns(const struct wave_record *wave, struct stretch stretch, int state[MOST_COLUMNS]);

/* The share of each column for which the matrix core is busy, from 0 to `full`. */
void core_columns(const struct simd_record *simd, struct stretch stretch, int full,
                  int share[MOST_COLUMNS]);

#endif
