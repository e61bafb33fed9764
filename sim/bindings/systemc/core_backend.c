#include "bindings/systemc/backend.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cosim/rig.h"
#include "engines/verilator/core_rtl.h"

struct core_backend {
    struct mfmasim_isa isa;
    struct rig rig;   /* with one side only, so nothing can mismatch */
    uint64_t skipped; /* clocks that the rig has not run, because they found it idle */
};

struct core_backend *core_backend_open(const char *arch, const struct builder *builder,
                                       struct message *error)
{
    struct core_backend *core = allocate(1, sizeof *core);
    struct core_device *device = NULL;

    if (!isa_init(&core->isa, arch, error) ||
        (builder && !(device = core_rtl_start(builder, core->isa.arch, error)))) {
        free(core);
        return NULL;
    }
    rig_open(&core->rig, &core->isa, !device, device);
    return core;
}

void core_backend_close(struct core_backend *core)
{
    if (core->rig.device)
        core->rig.device->destroy(core->rig.device);
    rig_close(&core->rig);
    free(core);
}

uint64_t core_backend_clock(const struct core_backend *core)
{
    return core->rig.clock + core->skipped;
}

bool core_backend_is_idle(struct core_backend *core)
{
    mfmasim_core_pins pins = {0};

    if (core->rig.device)
        return *core->rig.device->idle_o; /* a function of the state, which each edge updates */
    core_settle(core->rig.model, &pins);
    return pins.idle_o;
}

bool core_backend_is_legal(const struct core_backend *core, const uint64_t words[2],
                           struct message *error)
{
    struct operation op;

    return encoding_decode(&core->isa, encoding_of(words), &op, error);
}

/* Every stall is over by the time the core is idle, so further clocks would change nothing. */
void core_backend_wait(struct core_backend *core, uint64_t clock)
{
    while (core_backend_clock(core) < clock) {
        struct message unused;

        if (core_backend_is_idle(core))
            core->skipped = clock - core->rig.clock;
        else
            rig_step(&core->rig, &(mfmasim_core_pins){.valid_i = false}, &unused);
    }
}

bool core_backend_issue(struct core_backend *core, const uint64_t words[2], uint32_t mode,
                        struct message *error)
{
    return rig_issue_code(&core->rig, encoding_of(words), mode, error);
}

bool core_backend_drain(struct core_backend *core, struct message *error)
{
    return rig_drain(&core->rig, error);
}

uint64_t core_backend_copy(struct core_backend *core, bool write, size_t offset,
                           unsigned char *bytes, size_t size)
{
    uint32_t lanes[LANES];
    uint64_t touched = 0;

    for (size_t done = 0; done < size; touched++) {
        const int reg = (int)((offset + done) / sizeof lanes);
        const size_t start = (offset + done) % sizeof lanes, room = sizeof lanes - start;
        const size_t count = size - done < room ? size - done : room;

        rig_read(&core->rig, reg, lanes);
        if (write) {
            memcpy((unsigned char *)lanes + start, bytes + done, count);
            rig_write(&core->rig, reg, lanes);
        } else {
            memcpy(bytes + done, (unsigned char *)lanes + start, count);
        }
        done += count;
    }
    return touched;
}
