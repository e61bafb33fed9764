/* Finds room for the labels of a plot's marks. All is in pixels from the frame's corner. */
#ifndef SWEEP_PLACER_H
#define SWEEP_PLACER_H

#include <stdbool.h>
#include <stddef.h>

struct spot {
    double x, y;
};

struct box {
    struct spot middle;
    double width, height;
};

struct segment {
    struct spot from, to;
};

/* What is drawn so far. Start from all zeros. */
struct placer {
    struct box *box;
    size_t boxes, box_capacity;
    struct segment *line;
    size_t lines, line_capacity;
};

/* No label will cover the box. */
void placer_add_box(struct placer *placer, struct box box);

/* A label will lie on the line only if there is no better place. */
void placer_add_line(struct placer *placer, struct segment line);

/* Takes a place for a label of this width. `leader` is the line from the mark to the label's edge.
 * False if there is no room. */
bool placer_find(struct placer *placer, struct spot mark, double width, struct spot *middle,
                 struct segment *leader);

void placer_free(struct placer *placer);

#endif
