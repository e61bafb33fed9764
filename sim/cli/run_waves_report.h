/* What `run --waves` says about a schedule: each SIMD's utilisation, and its stalls by cause. */
#ifndef CLI_RUN_WAVES_REPORT_H
#define CLI_RUN_WAVES_REPORT_H

#include <jansson.h>

#include "programs/cu/matrix_replay.h"

struct waves_run {
    const struct wave_program *program;
    const struct schedule *schedule;
    const struct matrix_replay *replay; /* NULL without the RTL */
};

/* With `listing`, every instruction first. The last line is "N cycles". */
void waves_print(const struct waves_run *run, bool listing);

json_t *waves_json(const struct waves_run *run);

#endif
