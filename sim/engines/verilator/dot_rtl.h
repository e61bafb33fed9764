/* The RTL of a unit: its parameters, and a running instance. */
#ifndef VERILATOR_DOT_RTL_H
#define VERILATOR_DOT_RTL_H

#include "engines/device.h"
#include "engines/verilator/builder.h"
#include "tables/unit.h"

struct rtl_parameter {
    char name[24];
    int value;
    const struct key *key;
    bool implied; /* it has its default, and is not to be passed: RTL of the first release lacks it
                   */
};

struct rtl_parameters {
    int count;
    struct rtl_parameter item[KEYS + 1]; /* the key nan takes two */
};

/* The top module that the unit needs: mfma_dot if that will do, and otherwise mfma_unit. */
const char *rtl_top(const struct mfmasim_unit *unit);

/* How many rows take turns on the port row_i, which has max(1, ceil(log2 rows)) bits. */
int rtl_rows(const struct mfmasim_unit *unit);

/* The parameters of that top, in its order (docs/pipelines.md). */
struct rtl_parameters rtl_parameters_of(const struct mfmasim_unit *unit);

/* A format as the value of a parameter. */
int rtl_format(const struct format *format);

/* Builds the unit if need be. Returns NULL on failure. */
device_constructor *dot_rtl_load(const struct builder *builder, const struct mfmasim_unit *unit,
                                 enum wave_kind wave, struct message *error);

#endif
