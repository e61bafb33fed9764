/* A running design with any ports. The Verilator adapter is compiled against this file at run time,
 * so it stands alone and is both C and C++. */
#ifndef DUT_MODEL_H
#define DUT_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct port {
    const char *name;
    char direction; /* 'i', 'o', or '?' if the simulator does not say */
    int msb, lsb;
    bool is_array;
    void *bits; /* little-endian. An element has 1, 2, 4 or 8 bytes, or else whole 32-bit words */
    size_t size;
    void *unknown; /* laid out alike: the bits that are x. NULL in a simulator with two states */
};

/* What a simulator with two states makes of x, and of registers at power-up. */
enum fill { FILL_ZEROS, FILL_ONES, FILL_RANDOM };

struct model {
    const struct port *ports;
    size_t port_count;

    /* Lets the outputs follow the inputs. Returns NULL, or what the design did to end the run. */
    const char *(*settle)(struct model *model);

    /* Turns assertions on or off. NULL if they are always on. */
    void (*arm)(struct model *model, bool armed);

    /* Adds the present values to the waveform. NULL if there is none, or it needs no telling. */
    void (*record)(struct model *model, uint64_t nanoseconds);

    /* Closes the waveform and frees the model. None of the design's code runs. */
    void (*destroy)(struct model *model);
};

/* None of the design's code runs before the first `settle`. */
typedef struct model *model_constructor(enum fill fill, const char *wave_path);

#endif
