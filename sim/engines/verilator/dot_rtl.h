/* The RTL of a unit: its parameters, and a running instance. */
#ifndef VERILATOR_DOT_RTL_H
#define VERILATOR_DOT_RTL_H

#include "engines/device.h"
#include "engines/verilator/builder.h"
#include "tables/unit.h"

enum { RTL_PARAMETERS = KEYS + 1 }; /* the key nan takes two */

struct rtl_parameter {
    char name[24];
    int value;
    const struct key *key;
    bool implied; /* it has its default, and is not to be passed: RTL of the first release lacks it
                   */
};

struct rtl_parameters {
    struct rtl_parameter item[RTL_PARAMETERS];
};

/* The parameters of mfma_dot, in its order (docs/pipelines.md). */
struct rtl_parameters rtl_parameters_of(const struct mfmasim_unit *unit);

/* A format as the value of a parameter. */
int rtl_format(const struct format *format);

/* Builds the unit if need be. Returns NULL on failure. */
device_constructor *dot_rtl_load(const struct builder *builder, const struct mfmasim_unit *unit,
                                 enum wave_kind wave, struct message *error);

#endif
