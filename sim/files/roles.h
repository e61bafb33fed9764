/* What a design's ports are for, whether it is simulated or a capture holds their samples. */
#ifndef FILES_ROLES_H
#define FILES_ROLES_H

#include "tables/unit.h"

enum role {
    ROLE_A,
    ROLE_B,
    ROLE_C,
    ROLE_D,
    ROLE_RANDOM,
    ROLE_SCALE_A,
    ROLE_SCALE_B,
    ROLE_IN_VALID, /* this and the rest are single bits */
    ROLE_IN_READY,
    ROLE_OUT_VALID,
    ROLE_OUT_READY,
    ROLE_CLEAR,
    ROLE_FIRST,
    ROLE_LAST,
    ROLE_RST_N,
    ROLE_RST,
    ROLE_CLK,
    ROLES
};

enum direction { UNDIRECTED, INPUT, OUTPUT };

struct role_names {
    const char *name; /* in --ports and --map */
    const char *port; /* of our own RTL */
    enum direction direction;
    const char *usual; /* what other people call it, as an extended regular expression */
};

extern const struct role_names roles[ROLES];

/* What a design takes at once: `rows` by `block` of a, `block` by `cols` of b. */
struct shape {
    const struct mfmasim_unit *unit; /* for its formats, its scales and its random bits */
    int rows, cols, block;
    bool half_random; /* only one of the two roundings has its bits in the role `random` */
};

static inline bool role_is_bit(enum role role)
{
    return role >= ROLE_IN_VALID;
}

static inline bool role_is_scale(enum role role)
{
    return role == ROLE_SCALE_A || role == ROLE_SCALE_B;
}

/* The scales that each row of a, and each column of b, has at once. */
static inline int shape_scales(const struct shape *shape)
{
    return unit_is_scaled(shape->unit) && shape->block > shape->unit->scale_block
               ? shape->block / shape->unit->scale_block
               : 1;
}

/* A role's signal is so many elements of so many bits, the first in the lowest. */
int role_elements(const struct shape *shape, enum role role);
int role_element_bits(const struct shape *shape, enum role role);

/* NULL unless the role's elements are numbers. */
const struct format *role_format(const struct shape *shape, enum role role);

#endif
