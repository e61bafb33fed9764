/* A Verilated design with any ports. The adapter is compiled against this file at run time, so it
 * stands alone and is both C and C++. */
#ifndef DUT_MODEL_H
#define DUT_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct port {
    const char *name;
    bool is_input;
    int msb, lsb;
    int elements; /* of an unpacked array; 1 for a plain port */
    void *bits;   /* little-endian, and each element in `size / elements` bytes */
    size_t size;
};

struct model {
    const struct port *ports;
    size_t port_count;

    /* Lets the outputs follow the inputs. False once the design has called $finish. */
    bool (*settle)(struct model *model);

    /* Adds the present values to the waveform, if it has one. */
    void (*record)(struct model *model, uint64_t nanoseconds);

    /* Closes the waveform and frees the model. None of the design's code runs. */
    void (*destroy)(struct model *model);
};

/* None of the design's code runs before the first `settle`. */
typedef struct model *model_constructor(const char *wave_path);

#endif
