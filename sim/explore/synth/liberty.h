/* The little of a liberty file that neither Yosys nor OpenSTA will tell. */
#ifndef SYNTH_LIBERTY_H
#define SYNTH_LIBERTY_H

#include <jansson.h>

#include "tables/message.h"

struct liberty_cell {
    char *name;
    double area; /* taken to be in square micrometres */
    bool flip_flop, buffer;
};

struct liberty {
    char *name;
    char *text; /* the whole file, without a byte-order mark or carriage returns */
    struct liberty_cell *cell;
    size_t cells, capacity;
    const char *driver; /* of the inputs, for ABC: BUFX2, or else the smallest buffer */
};

/* `liberty` is zeroed. The caller frees it even on failure. */
bool liberty_read(struct liberty *liberty, const char *path, struct message *error);

/* NULL if it has no such cell. */
const struct liberty_cell *liberty_find(const struct liberty *liberty, const char *name);

/* The whole library group, for the caller to release. In a group, "key : value" is a string, and
 * "key (...)", with or without braces, joins a list of groups. Its arguments are under "". */
json_t *liberty_tree(const struct liberty *liberty);

void liberty_free(struct liberty *liberty);

#endif
