/* A signal as users write it: `x`, `u0/x[15:8]`, `high+low` or `!busy`. It is made of pieces of
 * terminals, which are a design's ports or a capture's columns. */
#ifndef FILES_SIGNAL_H
#define FILES_SIGNAL_H

#include "files/roles.h"

enum { WIDEST_COLUMN = 8192 };

struct terminal {
    const char *name; /* "top/u0/x", "x[127:64]", or "x[3]" for a bit or an element */
    int width;        /* 0 if only its name and its use can tell */
    enum direction direction;
};

struct terminals {
    const struct terminal *item;
    size_t count;
    const char *noun; /* "port" or "column" */
};

/* `width` bits from bit `from` of a terminal, which go to bit `to` of the signal. */
struct piece {
    size_t terminal;
    int terminal_width, from, to, width;
    bool inverted;
};

/* Start from all zeros. */
struct signal {
    char *source;        /* as it is written; NULL if it is not */
    struct piece *piece; /* from the low end */
    size_t count, capacity;
    int width;
};

/* Finds the pieces of signal->source. Terminals of unknown width share `width` bits. */
bool signal_find(struct signal *signal, const struct terminals *terminals, int width,
                 struct message *error);

void signal_free(struct signal *signal);

/* Whether a terminal's name answers to any part of `source`. */
bool signal_names(const char *source, const char *terminal);

/* The lengths of a name without its brackets, and of the hierarchy that it starts with. */
int path_length(const char *name);
int scope_length(const char *name);

#endif
