#include "cosim/lockstep.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "engines/traffic.h"
#include "timing/pipeline.h"

enum { PATIENCE = 1000 }; /* clocks without progress before a device counts as hung */

/* What the lockstep keeps beside each record of the cycle model. */
struct passenger {
    struct ticket block;
    uint64_t slots[MAX_SLOTS];
};

struct lockstep {
    struct device *device;
    const struct lockstep_options *options;
    struct lockstep_report *report;

    struct feeder feeder;
    struct ticket offer;   /* on the inputs while pins.valid_i */
    struct block operands; /* of that offer */
    struct spare_block spare;
    mfmasim_pins pins;
    unsigned starved;
    bool more_ports; /* those of mfma_unit */
    bool accepted;   /* a block went in on the clock before */
    bool held;       /* a result was kept waiting on the clock before */
    uint64_t upsets; /* the bins of gaps, stalls and resets met so far */
    struct bin_counter bins;

    struct layout layout;
    struct mfmasim_pipeline model;
    struct passenger passenger[MAX_STAGES];
};

static void drive_more_ports(struct lockstep *run, const struct dot *dot)
{
    const struct mfmasim_unit *unit = &run->model.unit;
    const uint32_t number = dot->first_block + (uint32_t)(run->offer.done / (size_t)unit->block);

    run->operands.random = block_random(unit, random_key(unit, dot->row, dot->col), number);
    run->model.last_i = feeder_is_last(&run->feeder, run->offer);
    run->model.row_i = max_int(run->feeder.turn, 0);
    *run->device->random_i = run->operands.random;
    *run->device->last_i = run->model.last_i;
    *run->device->row_i = (uint8_t)run->model.row_i;
    *run->device->scale_a_i = scale_at(run->operands.scales.a, 0);
    *run->device->scale_b_i = scale_at(run->operands.scales.b, 0);
}

static bool next_offer(struct lockstep *run)
{
    return run->feeder.turns ? feeder_rotate(&run->feeder, &run->offer)
                             : feeder_next(&run->feeder, &run->offer);
}

/* An offer stands until it is taken. Between offers, the data pins carry whatever was there. */
static void drive(struct lockstep *run, struct weather weather)
{
    const struct batch *batch = run->feeder.batch;
    struct device *device = run->device;
    mfmasim_pins *pins = &run->pins;

    if (!pins->valid_i && !weather.gap && next_offer(run)) {
        const struct dot dot = batch_dot(batch, run->offer.job);
        const size_t size = (size_t)batch->unit.block;

        pins->valid_i = true;
        run->operands =
            ordered_block_at(&batch->unit, &dot, run->offer.done, run->offer.c, &run->spare);
        *device->c_i = run->operands.c;
        memcpy(device->a_i, run->operands.a, size * sizeof *dot.a);
        memcpy(device->b_i, run->operands.b, size * sizeof *dot.a);
        if (run->more_ports)
            drive_more_ports(run, &dot);
    }
    *device->valid_i = pins->valid_i;
    *device->ready_i = pins->ready_i = !weather.stall;
    *device->rst_ni = pins->rst_ni =
        !weather.reset || run->feeder.finished < run->feeder.reset_after;
}

/* The mismatch to fill in, or NULL if an earlier one has been found. */
static struct mismatch *first_mismatch(struct lockstep *run)
{
    struct mismatch *mismatch = &run->report->mismatch;

    if (mismatch->found)
        return NULL;
    mismatch->clock = run->report->clocks;
    return mismatch;
}

static bool same_bit(struct lockstep *run, const char *stage, const char *signal, bool model,
                     bool rtl)
{
    if (model != rtl && first_mismatch(run))
        mismatch_of_bit(&run->report->mismatch, stage, signal, model, rtl);
    return model == rtl;
}

static bool same_handshake(struct lockstep *run)
{
    const struct device *device = run->device;
    const uint32_t differing = run->model.valid ^ *device->trace_valid_o;

    if (differing) {
        const int stage = min_int(__builtin_ctz(differing), run->layout.stages - 1);
        const bool valid = run->model.valid >> stage & 1;

        return same_bit(run, run->layout.stage[stage].name, "valid", valid, !valid);
    }
    return same_bit(run, "handshake", "valid_o", run->pins.valid_o, *device->valid_o) &&
           same_bit(run, "handshake", "ready_o", run->pins.ready_o, *device->ready_o);
}

static bool same_checkpoint(const struct lockstep *run, int index, const uint64_t *slots)
{
    const struct stage *stage = &run->layout.stage[index];
    const uint64_t *model = slots + stage->slot, *rtl = run->device->trace_o + stage->slot;

    if (index == run->layout.stages - 1)
        return pipeline_result(&run->model, index) == *run->device->d_o;

    /* Beside a special value, the other fields mean nothing. */
    const bool special =
        (run->layout.field[stage->field].kind == FIELD_SPECIAL) & (model[0] != FINITE);

    return (memcmp(model, rtl, sizeof *rtl * (size_t)stage->slots) == 0) |
           (special & (model[0] == rtl[0]));
}

static void blame(struct lockstep *run, int stage)
{
    const unsigned place = pipeline_place(&run->model, stage);
    const struct passenger *passenger = &run->passenger[place];
    struct mismatch *mismatch = first_mismatch(run);

    run->feeder.batch->job[passenger->block.job].diverged = true;
    if (!mismatch)
        return;
    mismatch->has_block = true;
    mismatch->block = passenger->block;
    mismatch->model_result = pipeline_result(&run->model, stage);
    if (stage == run->layout.stages - 1)
        mismatch_of_result(mismatch, &run->model.unit, run->layout.stage[stage].name,
                           mismatch->model_result, *run->device->d_o);
    else
        mismatch_of_stage(mismatch, &run->model, stage, passenger->slots, run->device->trace_o);
}

static void compare_stages(struct lockstep *run)
{
    for (int stage = 0; stage < run->layout.stages; stage++) {
        const uint64_t *model = run->passenger[pipeline_place(&run->model, stage)].slots;

        if ((run->model.valid >> stage & 1) && !same_checkpoint(run, stage, model))
            blame(run, stage);
    }
}

static void show_model(const struct lockstep *run)
{
    *run->device->model_valid_i = run->pins.valid_o;
    *run->device->model_d_i = run->pins.d_o;
    for (int index = 0; index < run->layout.stages; index++) {
        const struct stage *stage = &run->layout.stage[index];
        const uint64_t *slots = run->passenger[pipeline_place(&run->model, index)].slots;

        memcpy(&run->device->model_trace_i[stage->slot], &slots[stage->slot],
               (size_t)stage->slots * sizeof *slots);
    }
}

static void clock_model(struct lockstep *run)
{
    const mfmasim_pins *pins = &run->pins;
    const bool accepted = pins->valid_i && pins->ready_o;
    uint64_t bins =
        bin_if(accepted & run->accepted, BIN_BACK_TO_BACK) |
        bin_if(!pins->valid_i & run->accepted, BIN_GAP) |
        bin_if(pins->valid_o & !pins->ready_i, BIN_STALL) |
        bin_if(!pins->rst_ni & ((run->model.valid | run->model.open) != 0), BIN_RESET_IN_FLIGHT);

    pipeline_clock(&run->model, pins, &run->operands);
    run->accepted = accepted;
    if (accepted) {
        const unsigned place = pipeline_place(&run->model, 0);

        run->passenger[place].block = run->offer;
        pipeline_checkpoints(&run->model, 0, run->passenger[place].slots);
        if (run->options->count_bins)
            bins |= bins_of_entry(&run->model) | bins_of_scales(run->operands.scales) |
                    bin_if(run->offer.done > 0, BIN_CHAINED);
    }
    bin_counter_add(&run->bins, bins);
}

/* Carries out the transfers that the device's own outputs call for; false if they make no sense. */
static bool transfer(struct lockstep *run)
{
    const struct device *device = run->device;
    struct feeder *feeder = &run->feeder;

    run->held = *device->valid_o && !run->pins.ready_i;
    run->upsets |= bin_if(run->held, BIN_STALL) |
                   bin_if(!run->pins.valid_i & (feeder->started < feeder->rows), BIN_GAP) |
                   bin_if(!run->pins.rst_ni & ((queue_length(&feeder->flying) | feeder->busy) > 0),
                          BIN_RESET_IN_FLIGHT);
    if (*device->valid_o && run->pins.ready_i) {
        if (!queue_length(&feeder->flying))
            return same_bit(run, "handshake", "valid_o, with nothing in flight", false, true);
        feeder_retire(feeder, *device->d_o);
        run->report->blocks++;
        run->starved = 0;
    }
    if (run->pins.valid_i && *device->ready_o) {
        if (queue_length(&feeder->flying) == MAX_STAGES)
            return same_bit(run, "handshake", "ready_o, with every stage full", false, true);
        if (!feeder->turns || feeder_advance(feeder)) {
            queue_push(&feeder->flying, run->offer);
        } else {
            run->report->blocks++;
            run->starved = 0;
        }
        run->pins.valid_i = false;
    }
    if (!run->pins.rst_ni) {
        feeder_reset(feeder);
        run->pins.valid_i &= !feeder->turns; /* its row starts again */
    }
    return ++run->starved < PATIENCE ||
           same_bit(run, "handshake", "valid_o, long overdue", true, false);
}

/* Clock 0 is a reset: the device's state means nothing before it. */
static bool run_clock(struct lockstep *run, struct weather weather)
{
    const uint64_t clock = run->report->clocks;
    const bool recorded = clock >= run->options->record_from && clock < run->options->record_until;
    bool sane = true;

    drive(run, weather);
    run->device->settle(run->device);
    if (clock > 0 && !run->options->rtl_alone) {
        pipeline_settle(&run->model, &run->pins);
        sane = same_handshake(run);
        if (sane)
            compare_stages(run);
        if (recorded)
            show_model(run);
        clock_model(run);
    }
    sane = sane && (clock == 0 || transfer(run));
    run->device->edge(run->device, recorded);
    run->report->clocks++;
    return sane;
}

/* A short batch may meet no rough traffic by chance. Its first rows then run again, with a reset in
 * flight, gaps, and every result kept waiting, and must give the same results. */
static bool drill(struct lockstep *run)
{
    enum { DRILL_ROWS = 32, RESET_CLOCK = 2, GAP_EVERY = 3 };
    struct batch *batch = run->feeder.batch;
    const size_t rows = batch->count < DRILL_ROWS ? batch->count : DRILL_ROWS;
    uint64_t calm[DRILL_ROWS];
    bool sane = true;

    for (size_t i = 0; i < rows; i++)
        calm[i] = batch->job[i].result;
    run->feeder = feeder_of(batch, rows);
    for (int clock = 0; sane && run->feeder.finished < rows; clock++)
        sane = run_clock(
            run, (struct weather){clock % GAP_EVERY == 1, !run->held, clock == RESET_CLOCK});
    for (size_t i = 0; sane && i < rows; i++) {
        if (batch->job[i].result == calm[i])
            continue;
        batch->job[i].diverged = true;
        if (first_mismatch(run))
            mismatch_of_result(&run->report->mismatch, &batch->unit, "handshake", calm[i],
                               batch->job[i].result);
    }
    return sane;
}

void lockstep_run(struct batch *batch, struct device *device,
                  const struct lockstep_options *options, struct lockstep_report *report)
{
    struct traffic traffic = {.random = random_start(batch->seed, FOR_TRAFFIC, batch->first)};
    struct lockstep *run = allocate(1, sizeof *run);

    *report = (struct lockstep_report){0};
    run->device = device;
    run->options = options;
    run->report = report;
    run->feeder = feeder_of(batch, batch->count);
    run->more_ports = !unit_fits_mfma_dot(&batch->unit);
    pipeline_init(&run->model, &batch->unit);
    dot_layout(&batch->unit, NULL, &run->layout);

    bool sane = run_clock(run, (struct weather){.gap = true, .reset = true});

    while (sane && run->feeder.finished < batch->count)
        sane = run_clock(run, options->calm ? (struct weather){0} : traffic_next(&traffic));
    if (sane && !options->calm &&
        run->upsets != (1U << BIN_GAP | 1U << BIN_STALL | 1U << BIN_RESET_IN_FLIGHT))
        sane = drill(run);
    for (size_t i = 0; !sane && i < batch->count; i++)
        batch->job[i].diverged = true;
    report->coverage = bin_counter_total(&run->bins);
    free(run);
}
