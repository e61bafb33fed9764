/* The one way to get RTL running: verilate it into a shared object, cache that, and load it. */
#ifndef VERILATOR_BUILDER_H
#define VERILATOR_BUILDER_H

#include "engines/verilator/sources.h"

enum wave_kind { WAVE_NONE, WAVE_FST, WAVE_VCD };

/* Threads may share a builder once it is open. */
struct builder {
    struct sources sources;
    char *cache;
    char *include; /* Verilator's headers and runtime */
    struct digest tools;

    /* Called before each slow build, from the thread that does it. May be NULL. */
    void (*announce)(const char *what);
};

struct design {
    const char *title;      /* for people */
    const char *top;        /* a harness in a file of its name; NULL if the sources are C++ */
    const char *adapter;    /* the C++ file that defines mfma_construct */
    struct strings options; /* Verilator's, beyond the usual ones */
    enum wave_kind wave;
    bool large; /* optimise less, and what runs only once not at all */
};

/* Finds the tools, and leaves the sources empty. */
bool builder_open_empty(struct builder *builder, struct message *error);

/* Finds the tools and reads the RTL: that in `rtl_folder`, or the built-in one if it is NULL. */
bool builder_open(struct builder *builder, const char *rtl_folder, struct message *error);

/* Verilator with the options that every design gets, but no folder to write to. */
struct strings builder_verilator(enum wave_kind wave);

/* The design's mfma_construct, or NULL. It stays loaded until the program ends. */
void *builder_load(const struct builder *builder, const struct design *design,
                   struct message *error);

void builder_close(struct builder *builder);

#endif
