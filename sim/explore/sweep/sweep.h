/* Measures every point of a space: its errors and, if asked, its cost. */
#ifndef SWEEP_SWEEP_H
#define SWEEP_SWEEP_H

#include "base/cluster.h"
#include "engines/verilator/builder.h"
#include "explore/sweep/accuracy.h"
#include "explore/sweep/space.h"
#include "explore/synth/synth.h"

enum { LOCKSTEP_CASES = 2000, MOST_KS = 8, MOST_WORKLOADS = WORKLOADS * MOST_KS };

/* The cost that the Pareto front and a search count. All but delay are for each multiply-add. */
enum objective {
    OBJECTIVE_AREA,
    OBJECTIVE_DELAY,
    OBJECTIVE_ENERGY,
    OBJECTIVE_AREA_DELAY,
    OBJECTIVES
};

extern const char *const objective_names[OBJECTIVES];

/* The share by which the tools move a cost between two descriptions of the same circuit. */
extern const double objective_noise[OBJECTIVES];

enum verdict { POINT_MEASURED, POINT_MISMATCHED, POINT_FAILED, VERDICTS };

/* It travels between ranks as bytes, so it holds no pointer. */
struct outcome {
    size_t point;
    enum verdict verdict;
    struct message cause; /* unless measured */
    struct errors accuracy[MOST_WORKLOADS];
    bool priced;
    struct cost cost; /* its tool_seconds include the build of the RTL */
    bool on_front[MOST_WORKLOADS];
};

/* Start from all zeros. */
struct sweep {
    struct space space;
    struct workload workload[MOST_WORKLOADS];
    size_t workloads;
    size_t ks; /* 1 or more: the workloads come in runs of so many, of one kind and by rising K */
    int input_round;
    uint64_t seed;
    int threads;

    struct flow *flow; /* NULL if nothing is priced; otherwise `builder` is open too */
    enum target target;
    struct builder builder;
    const struct workload *energy; /* one of `workload`, or NULL if energy is not measured */
    enum objective objective;
    bool searches; /* for the cheapest point with `max_rms` or less on every workload */
    double max_rms;

    struct outcome *outcome; /* one for each point */
};

/* Every rank calls it, and gets all outcomes. A point that fails does not stop the others. */
bool sweep_run(struct sweep *sweep, const struct cluster *cluster, struct message *error);

/* Marks the Pareto fronts; sweep_run ends with it. */
void sweep_mark_fronts(struct sweep *sweep);

/* NaN if the point has no such price. */
double sweep_cost(const struct sweep *sweep, size_t point, enum objective objective);

/* The kind, with "@K" if the kind comes more than once. */
struct phrase sweep_workload_name(const struct sweep *sweep, size_t workload);

void sweep_free(struct sweep *sweep);

static inline bool sweep_measured(const struct sweep *sweep, int point)
{
    return point != NO_POINT && sweep->outcome[point].verdict == POINT_MEASURED;
}

#endif
