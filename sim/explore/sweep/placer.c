#include "explore/sweep/placer.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "explore/sweep/panel.h"

/* The places tried lie on rings around the mark. */
enum { FIRST_RING = 7, RINGS = 20, RING_STEP = 7, DIRECTIONS = 32 };

/* How much longer a leader may get to keep a line out of a label, or off another mark. */
enum { STRUCK_PENALTY = 150, MARK_PENALTY = 30 };

void placer_add_box(struct placer *placer, struct box box)
{
    placer->box = reserve(placer->box, &placer->box_capacity, placer->boxes + 1, sizeof box);
    placer->box[placer->boxes++] = box;
}

void placer_add_line(struct placer *placer, struct segment line)
{
    placer->line = reserve(placer->line, &placer->line_capacity, placer->lines + 1, sizeof line);
    placer->line[placer->lines++] = line;
}

static bool overlap(struct box one, struct box other)
{
    return 2 * fabs(one.middle.x - other.middle.x) < one.width + other.width &&
           2 * fabs(one.middle.y - other.middle.y) < one.height + other.height;
}

/* The box must meet the line's own bounding box, and have corners on both sides of the line. */
static bool crosses(struct segment line, struct box box)
{
    const double dx = line.to.x - line.from.x, dy = line.to.y - line.from.y;
    const struct box bounds = {{line.from.x + dx / 2, line.from.y + dy / 2}, fabs(dx), fabs(dy)};
    const double aside = dx * (box.middle.y - line.from.y) - dy * (box.middle.x - line.from.x);

    return overlap(bounds, box) && 2 * fabs(aside) < fabs(dx) * box.height + fabs(dy) * box.width;
}

/* Infinite for a label that leaves the frame or covers a box. */
static double penalty_of(const struct placer *placer, struct box label, struct segment leader)
{
    double penalty = 0;

    if (2 * fabs(label.middle.x - FRAME_WIDTH / 2.0) + label.width > FRAME_WIDTH ||
        2 * fabs(label.middle.y - FRAME_HEIGHT / 2.0) + label.height > FRAME_HEIGHT)
        return INFINITY;
    for (const struct box *box = placer->box; box < placer->box + placer->boxes; box++) {
        if (overlap(label, *box))
            return INFINITY;
        if (crosses(leader, *box))
            penalty += box->height < LABEL_HEIGHT ? MARK_PENALTY : STRUCK_PENALTY;
    }
    for (size_t i = 0; i < placer->lines; i++)
        penalty += crosses(placer->line[i], label) ? STRUCK_PENALTY : 0;
    return penalty;
}

bool placer_find(struct placer *placer, struct spot mark, double width, struct spot *middle,
                 struct segment *leader)
{
    double least = INFINITY;

    for (int place = 0; place < RINGS * DIRECTIONS; place++) {
        /* Right, up, left and down come first. */
        const int ring = place / DIRECTIONS, turn = place % DIRECTIONS / 4;
        const double angle = M_PI / 2 * (place % 4) + 2 * M_PI * turn / DIRECTIONS;
        const double reach = FIRST_RING + ring * RING_STEP, dx = cos(angle), dy = sin(angle);

        if (reach >= least)
            break;

        const struct segment line = {mark, {mark.x + reach * dx, mark.y + reach * dy}};
        const double edge = fmax(fabs(dx), fabs(dy));
        const struct spot at = {line.to.x + dx / edge * width / 2,
                                line.to.y + dy / edge * LABEL_HEIGHT / 2};
        const double cost = reach + penalty_of(placer, (struct box){at, width, LABEL_HEIGHT}, line);

        if (cost < least) {
            least = cost;
            *middle = at;
            *leader = line;
        }
    }
    if (isinf(least))
        return false;
    placer_add_box(placer, (struct box){*middle, width, LABEL_HEIGHT});
    placer_add_line(placer, *leader);
    return true;
}

void placer_free(struct placer *placer)
{
    free(placer->box);
    free(placer->line);
}
