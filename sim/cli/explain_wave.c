#include "cli/explain_wave.h"

#include <stdlib.h>

#include "base/console.h"
#include "base/memory.h"
#include "cli/rtl_options.h"
#include "cosim/recorder.h"

static bool record_blocks(struct recorder *recorder, const struct explanation *explanation)
{
    const struct mfmasim_unit *unit = explanation->unit;
    const size_t size = (size_t)unit->block;
    struct batch *batch = allocate(1, sizeof *batch);
    struct mismatch mismatch = {0};

    for (size_t block = 0; block < explanation->blocks && !mismatch.found; block++) {
        const size_t first = block * size;
        const struct dot dot = {explanation->a + first, explanation->b + first,
                                min_size(size, explanation->k - first), explanation->c[block]};

        batch_start(batch, unit, 0, 0);
        batch_add_row(batch, &(struct row){unit, .in = dot});
        recorder_add_block(recorder, batch, &mismatch);
    }
    if (mismatch.found)
        console_say("the RTL differs at stage %s, %s: C has %s, and the RTL %s", mismatch.stage,
                    mismatch.signal, mismatch.model, mismatch.rtl);
    batch_free(batch);
    free(batch);
    return !mismatch.found;
}

bool explain_wave(const struct explanation *explanation, const char *path, bool *agrees,
                  struct message *error)
{
    struct builder builder = {0};
    struct recorder recorder;
    bool ok = builder_open(&builder, NULL, error);

    builder.announce = announce_build;
    ok = ok && recorder_open(&recorder, &builder, explanation->unit, path, false, 0, error);
    if (ok) {
        *agrees = record_blocks(&recorder, explanation);
        ok = recorder_close(&recorder, error);
    }
    if (ok)
        announce_wave(explanation->unit->name, path);
    builder_close(&builder);
    return ok;
}
