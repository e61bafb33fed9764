/* Measures every point of a space: its errors and, if asked, its cost. */
#ifndef SWEEP_SWEEP_H
#define SWEEP_SWEEP_H

#include "base/cluster.h"
#include "engines/verilator/builder.h"
#include "explore/sweep/accuracy.h"
#include "explore/sweep/space.h"
#include "explore/synth/synth.h"

enum { LOCKSTEP_CASES = 2000 };

enum verdict { POINT_MEASURED, POINT_MISMATCHED, POINT_FAILED, VERDICTS };

/* It travels between ranks as bytes, so it holds no pointer. */
struct outcome {
    size_t point;
    enum verdict verdict;
    struct message cause; /* unless measured */
    struct errors accuracy[WORKLOADS];
    struct cost cost; /* its tool_seconds include the build of the RTL */
    double area_per_mac;
    bool on_front[WORKLOADS];
};

/* Start from all zeros. */
struct sweep {
    struct space space;
    struct workload workload[WORKLOADS];
    size_t workloads;
    int input_round;
    uint64_t seed;
    int threads;

    struct flow *flow; /* NULL if nothing is priced; otherwise `builder` is open too */
    enum target target;
    struct builder builder;

    struct outcome *outcome; /* one for each point */
};

/* Every rank calls it, and gets all outcomes. A point that fails does not stop the others. */
bool sweep_run(struct sweep *sweep, const struct cluster *cluster, struct message *error);

void sweep_free(struct sweep *sweep);

static inline bool sweep_measured(const struct sweep *sweep, int point)
{
    return point != NO_POINT && sweep->outcome[point].verdict == POINT_MEASURED;
}

#endif
