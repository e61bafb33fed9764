/* Prints, as JSON, the blocks a second of one Verilated unit clocked with no checks, and of the
 * same unit under all that cosim does. The two take turns, batch by batch, on the same operands. */
#include "cosim/lockstep.h"
#include "engines/verilator/dot_rtl.h"
#include "timing.h"

enum { BATCHES = 1000 };

static bool measure(const struct mfmasim_unit *unit, device_constructor *construct)
{
    static struct batch batch;
    const struct lockstep_options options = {.count_bins = true};
    struct device *bare = construct(NULL, 0);
    struct lockstep_report report = {0};
    double bare_time = 0, lockstep_time = 0;
    uint64_t blocks = 0;

    for (uint64_t i = 0; i < BATCHES && !report.mismatch.found; i++) {
        const double start = seconds_used();
        struct device *device = construct(NULL, 0);

        batch_start(&batch, unit, 1, i * BATCH_ROWS);
        batch_add_cases(&batch, BATCH_ROWS);
        lockstep_run(&batch, device, &options, &report);
        device->destroy(device);
        blocks += report.blocks;

        const double middle = seconds_used();

        clock_bare(bare, &batch);
        lockstep_time += middle - start;
        bare_time += seconds_used() - middle;
    }
    bare->destroy(bare);
    batch_free(&batch);
    printf("{\"bare\": %.0f, \"lockstep\": %.0f}\n", BATCHES * BATCH_ROWS / bare_time,
           (double)blocks / lockstep_time);
    return !report.mismatch.found;
}

int main(int argc, char **argv)
{
    struct builder builder = {0};
    struct mfmasim_unit unit;
    struct message error = {"C and RTL differ"};
    device_constructor *construct = NULL;

    if (unit_parse(argc > 1 ? argv[1] : "cdna3.f16", &unit, &error) &&
        builder_open(&builder, NULL, &error))
        construct = dot_rtl_load(&builder, &unit, WAVE_NONE, &error);
    builder_close(&builder);
    if (construct && measure(&unit, construct))
        return 0;
    fprintf(stderr, "bench_dot: %s\n", error.text);
    return 2;
}
