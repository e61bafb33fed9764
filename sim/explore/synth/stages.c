#include "explore/synth/stages.h"

#include <stdlib.h>
#include <string.h>

#include "arith/trace.h"
#include "base/memory.h"

enum side { INPUTS, OUTPUTS, SIDES };
enum { UNREACHED = 1 << 20 };

struct nets {
    size_t *number;
    size_t count, capacity;
};

struct node {
    json_t *cell;
    struct nets side[SIDES];
    int registers; /* 1 for a flip-flop */
    int left;      /* as stages_left gives it */
};

struct graph {
    struct node *node;
    size_t nodes, nets;
};

/* A constant bit is a string, and no net. */
static void add_nets(struct graph *graph, struct nets *nets, const json_t *bits)
{
    for (size_t i = 0; i < json_array_size(bits); i++) {
        if (json_is_integer(json_array_get(bits, i))) {
            const size_t number = (size_t)json_integer_value(json_array_get(bits, i));

            nets->number = reserve(nets->number, &nets->capacity, nets->count + 1, sizeof number);
            nets->number[nets->count++] = number;
            graph->nets = number < graph->nets ? graph->nets : number + 1;
        }
    }
}

static void add_node(struct graph *graph, json_t *cell)
{
    struct node *node = &graph->node[graph->nodes++];
    const char *pin;
    json_t *direction;

    node->cell = cell;
    node->registers = json_is_true(json_object_get(cell, "flip_flop"));
    json_object_foreach (json_object_get(cell, "port_directions"), pin, direction) {
        const enum side side = strcmp(json_string_value(direction), "output") ? INPUTS : OUTPUTS;

        add_nets(graph, &node->side[side],
                 json_object_get(json_object_get(cell, "connections"), pin));
    }
}

static void add_port(struct graph *graph, struct nets *nets, const json_t *module, const char *name)
{
    const json_t *port = json_object_get(json_object_get(module, "ports"), name);

    add_nets(graph, nets, json_object_get(port, "bits"));
}

/* The fewest flip-flops, this one included, on a path that enters the node by that side. */
static int distance_through(const struct node *node, enum side side, const int *distance)
{
    int least = UNREACHED;

    for (size_t i = 0; i < node->side[side].count; i++) {
        const int through = distance[node->side[side].number[i]] + node->registers;

        least = through < least ? through : least;
    }
    return least;
}

/* Each net's distance from `start`, along paths that enter cells by that side; for the caller to
 * free. */
static int *distances_from(const struct graph *graph, const struct nets *start, enum side side)
{
    int *distance = allocate(graph->nets + 1, sizeof *distance);

    for (size_t net = 0; net < graph->nets; net++)
        distance[net] = UNREACHED;
    for (size_t i = 0; i < start->count; i++)
        distance[start->number[i]] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t n = 0; n < graph->nodes; n++) {
            const struct nets *far = &graph->node[n].side[side == INPUTS ? OUTPUTS : INPUTS];
            const int through = distance_through(&graph->node[n], side, distance);

            for (size_t i = 0; i < far->count; i++) {
                if (through < distance[far->number[i]]) {
                    distance[far->number[i]] = through;
                    changed = true;
                }
            }
        }
    }
    return distance;
}

/* How many stages remain, with the node's own; 0 for the handshake. Logic after the last registers
 * joins their stage. */
static int stages_left(const struct node *node, const int *from_operands, const int *to_result)
{
    const int left = distance_through(node, OUTPUTS, to_result);

    if (left == UNREACHED || distance_through(node, INPUTS, from_operands) == UNREACHED)
        return 0;
    return left < 1 ? 1 : left > MAX_STAGES ? MAX_STAGES : left;
}

/* A result that comes back as a later c waits at the far end of a loop through d_o. Those cells go
 * before the first stage, where the rows' inner accumulators already are. */
static void move_waiting_results(struct graph *graph, const struct nets *result,
                                 const struct nets *factors, const int *to_result)
{
    const struct node entry = {.side[INPUTS] = *factors};
    const int depth = distance_through(&entry, INPUTS, to_result);
    int *from_result = distances_from(graph, result, INPUTS);
    int farthest = 0;

    for (struct node *node = graph->node; node < graph->node + graph->nodes; node++) {
        if (distance_through(node, INPUTS, from_result) != UNREACHED)
            farthest = max_int(farthest, node->left);
    }
    for (struct node *node = graph->node; node < graph->node + graph->nodes; node++) {
        if (farthest > 1 && node->left == farthest &&
            distance_through(node, INPUTS, from_result) != UNREACHED)
            node->left = min_int(depth + 1, MAX_STAGES);
    }
    free(from_result);
}

int stages_assign(json_t *module)
{
    json_t *cells = json_object_get(module, "cells"), *cell;
    struct graph graph = {allocate(json_object_size(cells) + 1, sizeof *graph.node), 0, 0};
    struct nets operands = {0}, factors = {0}, result = {0};
    const char *name;
    int stages = 1;

    json_object_foreach (cells, name, cell)
        add_node(&graph, cell);
    add_port(&graph, &operands, module, "a_i");
    add_port(&graph, &operands, module, "b_i");
    add_port(&graph, &operands, module, "c_i");
    add_port(&graph, &operands, module, "random_i");
    add_port(&graph, &operands, module, "scale_a_i");
    add_port(&graph, &operands, module, "scale_b_i");
    add_port(&graph, &factors, module, "a_i");
    add_port(&graph, &result, module, "d_o");

    int *from_operands = distances_from(&graph, &operands, INPUTS);
    int *to_result = distances_from(&graph, &result, OUTPUTS);

    for (size_t n = 0; n < graph.nodes; n++)
        graph.node[n].left = stages_left(&graph.node[n], from_operands, to_result);
    if (json_object_get(json_object_get(module, "ports"), "row_i"))
        move_waiting_results(&graph, &result, &factors, to_result);
    for (size_t n = 0; n < graph.nodes; n++)
        stages = max_int(stages, graph.node[n].left);
    for (size_t n = 0; n < graph.nodes; n++) {
        struct node *node = &graph.node[n];

        json_object_set_new(node->cell, "stage", json_integer(stages - node->left));
        free(node->side[INPUTS].number);
        free(node->side[OUTPUTS].number);
    }
    free(from_operands);
    free(to_result);
    free(operands.number);
    free(factors.number);
    free(result.number);
    free(graph.node);
    return stages;
}
