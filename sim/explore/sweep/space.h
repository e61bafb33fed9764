/* The designs of a sweep: some units, crossed with the values of some keys. */
#ifndef SWEEP_SPACE_H
#define SWEEP_SPACE_H

#include "base/cache.h"
#include "base/process.h"
#include "tables/unit.h"

enum { MOST_CELLS = 10000, NO_POINT = -1 };

struct axis {
    const struct key *key; /* NULL for the pipeline's depth */
    const char *name;
    struct strings values; /* short, and of letters, digits and signs alone */
    size_t stride;         /* in cells, from one value to the next */
};

struct point {
    struct mfmasim_unit unit;
    int stages;               /* that it is retimed to; 0: as written */
    struct digest design;     /* of every key's value, so the same under any name */
    const struct preset *gpu; /* a real unit of this design, or NULL */
    bool added;               /* as a landmark; nobody asked for it */
    bool errors_only;         /* it is not to be priced */
    const char *title;        /* for plots; NULL: whatever sets it apart */
};

/* Start from all zeros. A cell is one unit with one value of each axis; cells that come to the
 * same design share a point. */
struct space {
    struct strings units; /* by their canonical names */
    struct axis axis[KEYS + 1];
    size_t axes;

    int *cell; /* its point, or NO_POINT if it is illegal */
    size_t cells, cells_per_unit;

    struct point *point;
    size_t points, capacity;
    struct strings illegal; /* a message for each */
};

/* Adds an axis such as "align_bits=16..20,24". */
bool space_vary(struct space *space, const char *text, struct message *error);

/* Adds the pipeline's depth as an axis, with values such as "3,6..9". */
bool space_vary_stages(struct space *space, const char *values, struct message *error);

/* Makes the cells and the points. Fails if none is legal. */
bool space_cross(struct space *space, const struct strings *units, struct message *error);

/* Adds the real units that have a point's inputs, and the `out` of its preset. */
void space_add_landmarks(struct space *space);

void space_free(struct space *space);

/* As a variation would spell it; empty if the point's family lacks the key. */
struct phrase axis_value(const struct axis *axis, const struct point *point);

/* The length of what precedes a format's count of fraction bits; 0 for a number. */
int value_stem_length(const char *value);

/* Which of the axis's values a cell has. */
static inline size_t axis_index(const struct axis *axis, size_t cell)
{
    return cell / axis->stride % axis->values.count;
}

#endif
