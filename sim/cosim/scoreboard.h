/* Replayed rows, counted by unit and level of evidence. Start from all zeros. */
#ifndef COSIM_SCOREBOARD_H
#define COSIM_SCOREBOARD_H

#include "base/report.h"
#include "tables/unit.h"

enum verdict { PASSED, FAILED, UNKNOWN, VERDICTS };

struct score {
    char unit[UNIT_NAME_SIZE];
    uint64_t rows[EVIDENCE_LEVELS][VERDICTS];
};

struct scoreboard {
    struct score *score; /* in the order that the units were first met */
    size_t units, capacity;
};

/* Valid until the next call. */
struct score *scoreboard_find(struct scoreboard *board, const char *unit);

/* An object with "units", "evidence" and "unknown". */
json_t *scoreboard_json(const struct scoreboard *board);

#endif
