/* One driver for every style of control: sources with gaps, and a sink with stalls. */
#ifndef DUT_DRIVE_H
#define DUT_DRIVE_H

#include "engines/dut/bench.h"

/* Both reset the design first, and leave their findings in bench->run. */
void drive_find_latency(struct bench *bench);
void drive_batch(struct bench *bench, const struct query *queries);

#endif
