/* A matrix core with pins (docs/core.md), as the lockstep sees it. Like device.h, this file is
 * also compiled at run time, as C++. */
#ifndef ENGINES_CORE_DEVICE_H
#define ENGINES_CORE_DEVICE_H

#include <stdbool.h>
#include <stdint.h>

enum { SHOWN_MNEMONIC_SIZE = 32 }; /* filled up with zeros */

/* The pointers lead straight to the ports. Wide ones have a word for each lane. */
struct core_device {
    uint8_t *rst_ni, *valid_i, *fp16_ovfl_i;
    uint64_t *word_i;
    const uint8_t *ready_o, *illegal_o, *idle_o;

    uint16_t *host_reg_i;
    uint8_t *host_write_i;
    uint32_t *host_wdata_i;
    const uint32_t *host_rdata_o;

    const uint8_t *trace_d_valid_o, *trace_d_half_o, *trace_d_wide_o, *trace_v_valid_o;
    const uint16_t *trace_d_reg_o, *trace_v_reg_o;
    const uint32_t *trace_d_low_o, *trace_d_high_o, *trace_v_data_o;

    /* For a waveform to show; NULL unless the device can record. The source line of `word_i`, its
     * mnemonic if it is a matrix instruction, and the 32 or 64 results that the C model writes on
     * this clock, if it writes any. */
    uint32_t *line_i;
    uint8_t *mnemonic_i, *model_d_valid_i;
    uint64_t *model_d_i;

    /* As in struct device. */
    void (*settle)(struct core_device *device);
    void (*edge)(struct core_device *device, bool record);
    void (*destroy)(struct core_device *device);
};

/* A device that records writes to `wave_path`, starting at the time of clock `first_clock`. */
typedef struct core_device *core_device_constructor(const char *wave_path, uint64_t first_clock);

#endif
