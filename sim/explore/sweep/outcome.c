/* What follows from the measurements: costs, and the Pareto fronts. */
#include <math.h>

#include "explore/sweep/sweep.h"

const char *const objective_names[OBJECTIVES] = {"area", "delay", "energy", "area_delay"};
const double objective_noise[OBJECTIVES] = {0.01, 0.05, 0.02, 0.06};

double sweep_cost(const struct sweep *sweep, size_t point, enum objective objective)
{
    const struct cost *cost = &sweep->outcome[point].cost;
    const double area = cost->area / sweep->space.point[point].unit.block;
    const double costs[OBJECTIVES] = {area, cost->delay, cost->energy, area * cost->delay};

    return sweep->outcome[point].priced ? costs[objective] : NAN;
}

struct phrase sweep_workload_name(const struct sweep *sweep, size_t workload)
{
    const struct workload *named = &sweep->workload[workload];

    for (size_t i = 0; i < sweep->workloads; i++) {
        if (i != workload && sweep->workload[i].kind == named->kind)
            return phrase_of("%s@%zu", workload_names[named->kind], named->k);
    }
    return phrase_of("%s", workload_names[named->kind]);
}

static bool is_on_front(const struct sweep *sweep, size_t point, size_t workload)
{
    const double cost = sweep_cost(sweep, point, sweep->objective);
    const double error = sweep->outcome[point].accuracy[workload].rms;
    bool best = isfinite(cost) && isfinite(error);

    for (size_t rival = 0; best && rival < sweep->space.points; rival++) {
        const double its_cost = sweep_cost(sweep, rival, sweep->objective);
        const double its_error = sweep->outcome[rival].accuracy[workload].rms;

        best = !(its_cost <= cost && its_error <= error && (its_cost < cost || its_error < error));
    }
    return best;
}

void sweep_mark_fronts(struct sweep *sweep)
{
    for (size_t point = 0; point < sweep->space.points; point++) {
        for (size_t i = 0; i < sweep->workloads; i++)
            sweep->outcome[point].on_front[i] = is_on_front(sweep, point, i);
    }
}
