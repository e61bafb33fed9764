/* Walks forward from each producer, for as long as a rule could still apply. */
#include "programs/hazards/paths.h"

#include <stdlib.h>

#include "arith/term.h"
#include "base/memory.h"

enum { MOST_REACHED = 2000 }; /* instructions within one producer's reach */

struct visit {
    size_t producer; /* plus one; the rest is stale unless it is the walk's */
    struct gap least;
};

struct walk {
    struct flow *flow;
    struct visit *visit;
    size_t producer, consumer;
    int reach, reached;
};

static void keep_worst(void *context, struct hazard hazard)
{
    const struct walk *walk = context;
    struct flow_node *node = &walk->flow->node[walk->consumer];
    const struct hazard worst = node->worst;

    hazard.producer = walk->producer;
    if (node->is_waived || walk->flow->waived_kinds >> hazard.kind & 1)
        node->has_waived_hazard = true;
    else if (is_violation(hazard) != is_violation(worst)
                 ? is_violation(hazard)
                 : hazard.needed - hazard.found > worst.needed - worst.found)
        node->worst = hazard;
}

/* Lowers *gap to the least of all the ways to this node so far. False if this way adds nothing. */
static bool arrive(struct walk *walk, size_t node, struct gap *gap)
{
    struct visit *visit = &walk->visit[node];
    const struct gap known = visit->least;

    if (visit->producer != walk->producer + 1)
        walk->reached++;
    else if (known.waits <= gap->waits && known.clock <= gap->clock &&
             known.matrix_clock <= gap->matrix_clock &&
             !(known.parties & BY_MATRIX & ~gap->parties))
        return false;
    else
        *gap = (struct gap){
            min_int(known.waits, gap->waits), gap->parties & (known.parties | ~(unsigned)BY_MATRIX),
            min_int(known.clock, gap->clock), min_int(known.matrix_clock, gap->matrix_clock)};
    *visit = (struct visit){walk->producer + 1, *gap};
    return true;
}

/* Goes on from a node; `behind` is what lies behind the producer, up to and including that node.
 * Each level adds a wait state, so the recursion ends at LONGEST_WAIT. */
static void leave(struct walk *walk, size_t from, struct gap behind)
{
    const struct flow *flow = walk->flow;
    const struct footprint *producer = &flow->node[walk->producer].meaning.footprint;
    struct flow_node *node = &flow->node[from];
    const size_t successors[] = {node->meaning.stops ? NOWHERE : from + 1,
                                 flow->assembly->line[from].target};

    if (behind.waits >= walk->reach)
        return;
    node->hides_matrix |= node->meaning.doubt == DOUBT_BEYOND && producer->party & BY_MATRIX;
    for (int i = 0; i < 2 && walk->reached <= MOST_REACHED; i++) {
        const size_t next = successors[i];
        struct gap gap = behind;

        if (next >= flow->assembly->lines || !arrive(walk, next, &gap))
            continue;

        const struct footprint *consumer = &flow->node[next].meaning.footprint;

        walk->consumer = next;
        hazards_between(flow->arch, producer, gap, consumer, keep_worst, walk);
        leave(walk, next, gap_after(gap, consumer));
    }
}

bool paths_check(struct flow *flow, struct message *error)
{
    const size_t lines = flow->assembly->lines;
    struct walk walk = {flow, .visit = allocate(lines, sizeof *walk.visit)};

    for (; walk.producer < lines; walk.producer++) {
        struct flow_node *node = &flow->node[walk.producer];
        const struct footprint *producer = &node->meaning.footprint;

        node->hides_matrix |=
            node->meaning.doubt == DOUBT_ALL
                ? !node->is_dead
                : node->meaning.doubt == DOUBT_REGISTERS && flow->matrix_instructions;
        walk.reach = hazard_reach(flow->arch, producer->party, producer->passes);
        walk.reached = 0;
        leave(&walk, walk.producer, gap_behind(producer));
        if (walk.reached > MOST_REACHED)
            break;
    }
    free(walk.visit);
    if (walk.producer == lines)
        return true;
    fail(error, "branches lead to more than %d instructions within %d wait states of this one",
         MOST_REACHED, walk.reach);
    return flow_blame(flow, walk.producer, error);
}
