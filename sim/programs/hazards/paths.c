/* Walks forward from each producer, for as long as a rule could still apply. */
#include "programs/hazards/paths.h"

#include <stdlib.h>

#include "base/memory.h"

enum { MOST_REACHED = 2000 }; /* instructions within one producer's reach */

/* The shortest way yet to a node. */
struct visit {
    size_t producer; /* plus one; the rest is stale unless it is the walk's */
    int waits;
};

struct walk {
    const struct flow *flow;
    struct hazard *worst;
    struct visit *visit;
    size_t producer, consumer;
    int reach, reached;
};

static void keep_worst(void *context, struct hazard hazard)
{
    const struct walk *walk = context;
    struct hazard *worst = &walk->worst[walk->consumer];

    hazard.producer = walk->producer;
    if (is_violation(hazard) != is_violation(*worst)
            ? is_violation(hazard)
            : hazard.needed - hazard.found > worst->needed - worst->found)
        *worst = hazard;
}

/* Goes on from a node; `gap` is what lies behind the producer, up to and including that node.
 * NOLINTNEXTLINE(misc-no-recursion): each level adds a wait state, so it ends at LONGEST_WAIT. */
static void leave(struct walk *walk, size_t from, struct gap gap)
{
    const struct flow *flow = walk->flow;
    const struct flow_node *node = &flow->node[from];
    const size_t successors[] = {node->meaning.stops ? NOWHERE : from + 1, node->target};

    for (int i = 0; i < 2 && gap.waits < walk->reach && walk->reached <= MOST_REACHED; i++) {
        const size_t next = successors[i];

        if (next >= flow->source->lines)
            continue;

        const struct footprint *consumer = &flow->node[next].meaning.footprint;
        const bool is_new = walk->visit[next].producer != walk->producer + 1;

        if (!is_new && walk->visit[next].waits <= gap.waits)
            continue;
        walk->reached += is_new;
        walk->visit[next] = (struct visit){walk->producer + 1, gap.waits};
        walk->consumer = next;
        hazards_between(flow->arch, &flow->node[walk->producer].meaning.footprint, gap, consumer,
                        keep_worst, walk);
        leave(walk, next, gap_after(gap, consumer));
    }
}

bool paths_check(const struct flow *flow, struct hazard *worst, struct message *error)
{
    const struct source *source = flow->source;
    struct walk walk = {flow, worst, .visit = allocate(source->lines, sizeof *walk.visit)};

    for (; walk.producer < source->lines; walk.producer++) {
        const struct footprint *producer = &flow->node[walk.producer].meaning.footprint;

        walk.reach = hazard_reach(flow->arch, producer->party, producer->passes);
        walk.reached = 0;
        leave(&walk, walk.producer, (struct gap){0});
        if (walk.reached > MOST_REACHED)
            break;
    }
    free(walk.visit);
    if (walk.producer == source->lines)
        return true;
    fail(error, "branches lead to more than %d instructions within %d wait states of this one",
         MOST_REACHED, walk.reach);
    return source_blame(source, source->line[walk.producer].number, error);
}
