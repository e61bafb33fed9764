#include "bindings/systemc/backend.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "engines/verilator/dot_rtl.h"
#include "timing/pipeline.h"

struct dot_backend {
    size_t block;
    mfmasim_pipeline *model; /* one of the two */
    struct device *device;
};

static bool open_model(struct dot_backend *dot, const char *name, struct message *error)
{
    mfmasim_unit *unit;

    if (mfmasim_unit_create(name, &unit, error->text, sizeof error->text) != MFMASIM_OK)
        return false;

    const mfmasim_status status = mfmasim_pipeline_create(unit, &dot->model);

    dot->block = mfmasim_unit_block(unit);
    mfmasim_unit_destroy(unit);
    return status == MFMASIM_OK || fail(error, "out of memory");
}

/* The RTL's registers start at random, so a reset makes it as empty as the model. */
static bool open_device(struct dot_backend *dot, const struct mfmasim_unit *unit,
                        const struct builder *builder, struct message *error)
{
    device_constructor *construct = dot_rtl_load(builder, unit, WAVE_NONE, error);

    if (!construct)
        return false;
    dot->block = (size_t)unit->block;
    dot->device = construct(NULL, 0);
    dot_backend_step(dot, &(mfmasim_pins){.rst_ni = false});
    return true;
}

struct dot_backend *dot_backend_open(const char *unit, const struct builder *builder,
                                     struct message *error)
{
    struct mfmasim_unit parsed;

    if (!unit_parse(unit, &parsed, error))
        return NULL;
    if (!unit_fits_mfma_dot(&parsed)) {
        fail(error,
             "%s needs the ports %s of mfma_unit, but the SystemC module "
             "has only those of mfma_dot",
             parsed.name,
             unit_is_scaled(&parsed) ? "scale_a_i and scale_b_i" : "last_i and random_i");
        return NULL;
    }

    struct dot_backend *dot = allocate(1, sizeof *dot);

    if (builder ? open_device(dot, &parsed, builder, error) : open_model(dot, unit, error))
        return dot;
    free(dot);
    return NULL;
}

void dot_backend_close(struct dot_backend *dot)
{
    if (dot->device)
        dot->device->destroy(dot->device);
    mfmasim_pipeline_destroy(dot->model);
    free(dot);
}

size_t dot_backend_block(const struct dot_backend *dot)
{
    return dot->block;
}

void dot_backend_settle(struct dot_backend *dot, mfmasim_pins *pins)
{
    struct device *device = dot->device;

    if (!device) {
        mfmasim_pipeline_settle(dot->model, pins);
        return;
    }
    *device->rst_ni = pins->rst_ni;
    *device->valid_i = pins->valid_i;
    *device->ready_i = pins->ready_i;
    if (pins->valid_i) {
        memcpy(device->a_i, pins->a_i, dot->block * sizeof *pins->a_i);
        memcpy(device->b_i, pins->b_i, dot->block * sizeof *pins->b_i);
        *device->c_i = pins->c_i;
    }
    device->settle(device);
    pins->ready_o = *device->ready_o;
    pins->valid_o = *device->valid_o;
    pins->d_o = pins->valid_o ? *device->d_o : 0;
}

void dot_backend_step(struct dot_backend *dot, mfmasim_pins *pins)
{
    if (!dot->device) {
        mfmasim_pipeline_step(dot->model, pins);
        return;
    }
    dot_backend_settle(dot, pins);
    dot->device->edge(dot->device, false);
}
