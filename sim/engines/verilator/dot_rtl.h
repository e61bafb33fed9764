/* The RTL of a unit: its parameters, and a running instance. */
#ifndef VERILATOR_DOT_RTL_H
#define VERILATOR_DOT_RTL_H

#include "engines/device.h"
#include "engines/verilator/builder.h"
#include "tables/unit.h"

enum { RTL_PARAMETERS = 20 };

struct rtl_parameters {
    struct {
        const char *name;
        int value;
    } item[RTL_PARAMETERS];
};

/* The parameters of mfma_dot (docs/pipelines.md). */
struct rtl_parameters rtl_parameters_of(const struct mfmasim_unit *unit);

/* Builds the unit if need be. Returns NULL on failure. */
device_constructor *dot_rtl_load(const struct builder *builder, const struct mfmasim_unit *unit,
                                 enum wave_kind wave, struct message *error);

#endif
