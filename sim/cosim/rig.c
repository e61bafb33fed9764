#include "cosim/rig.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "isa/tokens.h"

enum { PATIENCE = 1000 }; /* clocks, far more than any stall */

void rig_open(struct rig *rig, const struct mfmasim_isa *isa, bool with_model,
              struct core_device *device)
{
    const uint32_t zeros[LANES] = {0};

    *rig = (struct rig){.isa = isa, .device = device};
    if (with_model) {
        rig->model = allocate(1, sizeof *rig->model);
        core_init(rig->model, isa);
    }
    if (!device)
        return;
    *device->valid_i = *device->host_write_i = 0;
    rig_reset(rig, &(struct message){0});
    for (int reg = 0; reg < REGISTERS; reg++)
        rig_write(rig, reg, zeros);
}

bool rig_reset(struct rig *rig, struct message *mismatch)
{
    struct core_device *device = rig->device;

    if (rig->model)
        core_reset(rig->model);
    if (!device)
        return true;
    *device->rst_ni = 0;
    device->settle(device);

    const bool is_quiet =
        !*device->ready_o && !*device->trace_d_valid_o && !*device->trace_v_valid_o;

    device->edge(device, false);
    *device->rst_ni = 1;
    return is_quiet || fail(mismatch, "the core is ready, or writes, during a reset");
}

void rig_close(struct rig *rig)
{
    free(rig->model);
    rig->model = NULL;
}

void rig_write(struct rig *rig, int reg, const uint32_t lanes[LANES])
{
    struct core_device *device = rig->device;

    if (rig->model)
        memcpy(rig->model->registers.word[reg], lanes, LANES * sizeof *lanes);
    if (!device)
        return;
    *device->valid_i = 0;
    *device->host_write_i = 1;
    *device->host_reg_i = (uint16_t)reg;
    memcpy(device->host_wdata_i, lanes, LANES * sizeof *lanes);
    device->settle(device);
    device->edge(device, false);
    *device->host_write_i = 0;
}

void rig_read(struct rig *rig, int reg, uint32_t lanes[LANES])
{
    struct core_device *device = rig->device;

    if (device) {
        *device->host_reg_i = (uint16_t)reg;
        device->settle(device);
    }
    memcpy(lanes, device ? device->host_rdata_o : rig->model->registers.word[reg],
           LANES * sizeof *lanes);
}

static bool same_lanes(const char *what, int reg, const uint32_t *model, const uint32_t *rtl,
                       struct message *mismatch)
{
    for (int lane = 0; lane < LANES; lane++) {
        if (model[lane] != rtl[lane])
            return fail(mismatch, "%s %s, lane %d: C has %08" PRIx32 ", RTL has %08" PRIx32, what,
                        range_text((struct range){reg, 1}).text, lane, model[lane], rtl[lane]);
    }
    return true;
}

bool rig_registers_agree(struct rig *rig, struct message *mismatch)
{
    uint32_t lanes[LANES];

    for (int reg = 0; rig->model && rig->device && reg < REGISTERS; reg++) {
        rig_read(rig, reg, lanes);
        if (!same_lanes("mismatch at the end in", reg, rig->model->registers.word[reg], lanes,
                        mismatch))
            return false;
    }
    return true;
}

static bool same(const char *signal, int model, int rtl, struct message *mismatch)
{
    return model == rtl || fail(mismatch, "%s: C has %d, RTL has %d", signal, model, rtl);
}

static bool same_results(const struct slot *slot, const struct core_device *device,
                         struct message *mismatch)
{
    if (!same("trace_d_valid_o", slot->writes, *device->trace_d_valid_o, mismatch))
        return false;
    if (!slot->writes)
        return true;
    if (!same("trace_d_reg_o", slot->reg, *device->trace_d_reg_o, mismatch) ||
        !same("trace_d_half_o", slot->half, *device->trace_d_half_o, mismatch) ||
        !same("trace_d_wide_o", slot->wide || slot->lanes > DOT_UNITS, *device->trace_d_wide_o,
              mismatch))
        return false;
    for (int i = 0; i < slot->lanes; i++) {
        const uint64_t low = device->trace_d_low_o[i % DOT_UNITS];
        const uint64_t high = device->trace_d_high_o[i % DOT_UNITS];
        const uint64_t rtl = slot->wide ? high << 32 | low : i < DOT_UNITS ? low : high;

        if (rtl != slot->value[i])
            return fail(mismatch, "the result for %s, lane %d: C has %s = %s, RTL has %s = %s",
                        range_text((struct range){slot->reg, 1 + slot->wide}).text,
                        slot->half * DOT_UNITS + i, bits_text(slot->out, slot->value[i]).text,
                        value_text(slot->out, slot->value[i]).text, bits_text(slot->out, rtl).text,
                        value_text(slot->out, rtl).text);
    }
    return true;
}

static bool same_vector_write(const struct vector_write *write, const struct core_device *device,
                              struct message *mismatch)
{
    return same("trace_v_valid_o", write->valid, *device->trace_v_valid_o, mismatch) &&
           (!write->valid || (same("trace_v_reg_o", write->reg, *device->trace_v_reg_o, mismatch) &&
                              same_lanes("the write to", write->reg, write->lane,
                                         device->trace_v_data_o, mismatch)));
}

/* Sets the outputs. With both sides, they are the C model's. */
static bool settle(struct rig *rig, mfmasim_core_pins *pins, struct message *mismatch)
{
    struct core_device *device = rig->device;

    if (device) {
        *device->valid_i = pins->valid_i;
        *device->word_i = pins->word_i;
        *device->fp16_ovfl_i = (pins->mode_i & MFMASIM_FP16_OVFL) != 0;
        if (device->mnemonic_i) {
            const struct instruction *in =
                isa_by_opcode(rig->isa, (int)(pins->word_i >> 16 & 0x7f));

            strncpy((char *)device->mnemonic_i, in ? in->mnemonic : "", SHOWN_MNEMONIC_SIZE);
        }
        device->settle(device);
        pins->ready_o = *device->ready_o;
        pins->illegal_o = *device->illegal_o;
        pins->idle_o = *device->idle_o;
    }
    if (rig->model)
        core_settle(rig->model, pins);
    if (!device || !rig->model)
        return true;

    const struct slot *result = core_result(rig->model);

    if (device->model_d_i) {
        *device->model_d_valid_i = result->writes;
        if (result->writes)
            memcpy(device->model_d_i, result->value, (size_t)result->lanes * sizeof *result->value);
    }
    return (same("ready_o", pins->ready_o, *device->ready_o, mismatch) &&
            same("illegal_o", pins->illegal_o, *device->illegal_o, mismatch) &&
            same("idle_o", pins->idle_o, *device->idle_o, mismatch) &&
            same_results(result, device, mismatch) &&
            same_vector_write(core_vector_write(rig->model), device, mismatch)) ||
           fail_at(mismatch, "mismatch at clock %" PRIu64 " in ", rig->clock);
}

static void take_edge(struct rig *rig, const mfmasim_core_pins *pins)
{
    if (rig->model)
        core_clock(rig->model, pins);
    if (rig->device)
        rig->device->edge(rig->device, true);
    rig->clock++;
}

bool rig_step(struct rig *rig, mfmasim_core_pins *pins, struct message *mismatch)
{
    const bool agree = settle(rig, pins, mismatch);

    take_edge(rig, pins);
    return agree;
}

static bool hung(const struct rig *rig, struct message *mismatch)
{
    return fail(mismatch, "the core hangs: nothing has moved for %d clocks by clock %" PRIu64,
                PATIENCE, rig->clock);
}

bool rig_issue(struct rig *rig, uint64_t word, uint32_t mode, struct message *mismatch)
{
    mfmasim_core_pins pins = {.valid_i = true, .word_i = word, .mode_i = mode};

    for (int waited = 0; !pins.ready_o; waited++) {
        if (waited == PATIENCE)
            return hung(rig, mismatch);
        if (!rig_step(rig, &pins, mismatch))
            return false;
    }
    return true;
}

bool rig_issue_code(struct rig *rig, struct encoding code, uint32_t mode, struct message *mismatch)
{
    return (!code.prefix || rig_issue(rig, code.prefix, mode, mismatch)) &&
           rig_issue(rig, code.word, mode, mismatch);
}

bool rig_drain(struct rig *rig, struct message *mismatch)
{
    mfmasim_core_pins pins = {.word_i =
                                  operation_encode(rig->isa, &(struct operation){.kind = OP_END})};

    for (int waited = 0; waited < PATIENCE; waited++) {
        const bool agree = settle(rig, &pins, mismatch);

        if (agree && pins.idle_o)
            return true;
        take_edge(rig, &pins);
        if (!agree)
            return false;
    }
    return hung(rig, mismatch);
}
