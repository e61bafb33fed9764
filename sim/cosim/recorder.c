#include "cosim/recorder.h"

#include <stdlib.h>

#include "arith/dot.h"
#include "base/memory.h"
#include "engines/verilator/dot_rtl.h"
#include "waves/save_file.h"

bool recorder_open(struct recorder *recorder, const struct builder *builder,
                   const struct mfmasim_unit *unit, const char *path, bool rtl_alone,
                   uint64_t first_clock, struct message *error)
{
    *recorder =
        (struct recorder){.unit = *unit, .rtl_alone = rtl_alone, .first_clock = first_clock};

    const char *draft = wave_files_open(&recorder->files, path, error);
    device_constructor *construct =
        draft ? dot_rtl_load(builder, unit, wave_kind_of(path), error) : NULL;

    if (!construct) {
        wave_files_discard(&recorder->files);
        return false;
    }
    recorder->device = construct(draft, first_clock);
    recorder->marked_clock = (uint64_t)recorder->device->latency + 1; /* the first result */
    return true;
}

void recorder_add(struct recorder *recorder, struct batch *batch, const struct mismatch *mismatch)
{
    const struct lockstep_options options = {
        .rtl_alone = recorder->rtl_alone,
        .record_from = recorder->first_clock,
        .record_until = mismatch->found ? mismatch->clock + MAX_STAGES : UINT64_MAX,
    };
    struct lockstep_report report;

    lockstep_run(batch, recorder->device, &options, &report);
    if (mismatch->found) {
        recorder->ends_in_mismatch = true;
        recorder->marked_clock = recorder->clocks + mismatch->clock;
    }
    recorder->clocks += report.clocks;
}

/* Records a row alone, and marks the clocks on which its last block is in each stage. */
static void add_row(struct recorder *recorder, struct batch *batch, struct dot dot,
                    struct mismatch *mismatch)
{
    const struct lockstep_options options = {.calm = true, .record_until = UINT64_MAX};
    struct lockstep_report report;
    struct layout layout;

    dot_layout(&recorder->unit, NULL, &layout);
    batch_start(batch, &recorder->unit, 0, 0);
    batch_add(batch, dot);
    lockstep_run(batch, recorder->device, &options, &report);
    *mismatch = report.mismatch;
    recorder->clocks += report.clocks;
    for (int i = 0; i < layout.stages && recorder->markers < GTKW_MARKERS; i++) {
        struct gtkw_marker *marker = &recorder->marker[recorder->markers++];

        marker->clock = recorder->clocks - min_size((size_t)(layout.stages - i), recorder->clocks);
        snprintf(marker->name, sizeof marker->name, "%s", layout.stage[i].name);
    }
}

void recorder_add_blocks(struct recorder *recorder, const struct dot *dot,
                         struct mismatch *mismatch)
{
    struct batch *batch = allocate(1, sizeof *batch);
    struct chain chain;

    if (unit_has_inner(&recorder->unit) || recorder->unit.order != ORDER_RISING) {
        add_row(recorder, batch, *dot, mismatch);
    } else {
        for (chain_start(&chain, &recorder->unit, dot); !mismatch->found && chain_next(&chain);) {
            struct dot part = block_as_dot(chain.block, chain.end - chain.first);

            part.row = dot->row;
            part.col = dot->col;
            part.first_block =
                dot->first_block + (uint32_t)(chain.first / (size_t)recorder->unit.block);
            add_row(recorder, batch, part, mismatch);
        }
    }
    batch_free(batch);
    free(batch);
}

bool recorder_close(struct recorder *recorder, struct message *error)
{
    if (!recorder->device)
        return true;

    const uint64_t lead_in = (uint64_t)recorder->device->latency + 1;
    const uint64_t marked = recorder->marked_clock;

    recorder->device->destroy(recorder->device);
    recorder->device = NULL;
    save_file_write(recorder->files.view.file, &recorder->unit, !recorder->rtl_alone,
                    marked > lead_in ? marked - lead_in : 0, marked, recorder->marker,
                    recorder->markers);
    return wave_files_commit(&recorder->files, error);
}
