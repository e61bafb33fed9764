/* A dot unit with pins, as the lockstep sees it. The Verilator adapter is compiled against this
 * file at run time, so it stands alone and is both C and C++. */
#ifndef ENGINES_DEVICE_H
#define ENGINES_DEVICE_H

#include <stdbool.h>
#include <stdint.h>

/* The pointers lead straight to the ports. */
struct device {
    uint8_t *rst_ni, *valid_i, *ready_i;
    uint64_t *a_i, *b_i, *c_i; /* one word an element */
    uint8_t *last_i, *row_i;   /* these five are written only for a unit that needs mfma_unit */
    uint64_t *random_i;
    uint8_t *scale_a_i, *scale_b_i;
    const uint8_t *ready_o, *valid_o;
    const uint64_t *d_o;

    const uint32_t *trace_valid_o;
    const uint64_t *trace_o;
    int latency, trace_slots;

    /* What the C model holds, for a waveform to show. NULL unless the device can record. */
    uint8_t *model_valid_i;
    uint64_t *model_d_i, *model_trace_i;

    /* Lets the outputs follow the inputs. */
    void (*settle)(struct device *device);

    /* Takes the rising edge. With `record`, this clock goes into the waveform. */
    void (*edge)(struct device *device, bool record);

    /* Closes the waveform, if any, and frees the device. */
    void (*destroy)(struct device *device);
};

/* A device that records writes to `wave_path`, starting at the time of clock `first_clock`. */
typedef struct device *device_constructor(const char *wave_path, uint64_t first_clock);

#endif
