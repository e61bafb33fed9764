/* Prints, as JSON, the clocks a second of the CDNA3 core in RTL and in C, on back-to-back f16
 * instructions, and the blocks a second of one bare dot unit. The three take turns. */
#include "arith/convert.h"
#include "base/random.h"
#include "cosim/rig.h"
#include "engines/verilator/core_rtl.h"
#include "engines/verilator/dot_rtl.h"
#include "isa/assemble.h"
#include "timing.h"

enum { ROUNDS = 40, INSTRUCTIONS = 32, BARE_REPEATS = 8 };

struct rate {
    double work, seconds;
};

/* Bell-shaped values, as a layer's weights are. */
static void load_operands(struct rig *rig, const struct format *f16)
{
    struct random random = random_start(1, FOR_OPERANDS, 0);
    uint32_t lanes[LANES];
    unsigned events = 0;

    for (int reg = 0; reg < 8; reg++) {
        for (int half = 0; half < 2 * LANES; half++) {
            const int sum = random_between(&random, -9999, 9999) +
                            random_between(&random, -9999, 9999) +
                            random_between(&random, -9999, 9999);

            lanes[half / 2] = (half % 2 ? lanes[half / 2] << 16 : 0) |
                              (uint32_t)encode(f16, sum / 1e4, ROUND_RNE, &events);
        }
        rig_write(rig, reg, lanes);
    }
}

static bool stream(struct rig *rig, struct rate *rate, struct message *error)
{
    struct encoding words[2];

    if (!assemble(rig->isa, "v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[0:15]", &words[0],
                  error) ||
        !assemble(rig->isa, "v_mfma_f32_16x16x16_f16 a[16:19], v[4:5], v[6:7], a[16:19]", &words[1],
                  error))
        return false;

    const uint64_t first = rig->clock;
    const double start = seconds_used();

    for (int i = 0; i < INSTRUCTIONS; i++) {
        if (!rig_issue_code(rig, words[i % 2], 0, error))
            return false;
    }
    rate->seconds += seconds_used() - start;
    rate->work += (double)(rig->clock - first);
    return true;
}

static bool measure(const struct mfmasim_isa *isa, const struct mfmasim_unit *unit,
                    struct core_device *core, struct device *dot, struct message *error)
{
    static struct batch batch;
    struct rate rtl = {0}, c = {0}, bare = {0};
    struct rig rtl_rig, c_rig;
    bool ok = true;

    rig_open(&rtl_rig, isa, false, core);
    rig_open(&c_rig, isa, true, NULL);
    load_operands(&rtl_rig, &unit->a);
    load_operands(&c_rig, &unit->a);
    batch_start(&batch, unit, 1, 0);
    batch_add_cases(&batch, BATCH_ROWS);
    for (int round = 0; ok && round < ROUNDS; round++) {
        const double start = seconds_used();

        for (int i = 0; i < BARE_REPEATS; i++)
            clock_bare(dot, &batch);
        bare.seconds += seconds_used() - start;
        bare.work += BARE_REPEATS * BATCH_ROWS;
        ok = stream(&rtl_rig, &rtl, error) && stream(&c_rig, &c, error);
    }
    printf("{\"bare\": %.0f, \"rtl\": %.0f, \"c\": %.0f}\n", bare.work / bare.seconds,
           rtl.work / rtl.seconds, c.work / c.seconds);
    rig_close(&c_rig);
    batch_free(&batch);
    core->destroy(core);
    dot->destroy(dot);
    return ok;
}

int main(void)
{
    static struct mfmasim_isa isa;
    struct builder dot_builder = {0}, core_builder = {0};
    struct mfmasim_unit unit;
    struct message error;
    device_constructor *dot = NULL;
    core_device_constructor *core = NULL;

    if (isa_init(&isa, "cdna3", &error) && unit_parse("cdna3.f16", &unit, &error) &&
        builder_open(&dot_builder, NULL, &error))
        dot = dot_rtl_load(&dot_builder, &unit, WAVE_NONE, &error);
    if (dot && core_builder_open(&core_builder, NULL, &error))
        core = core_rtl_load(&core_builder, isa.arch, WAVE_NONE, &error);
    builder_close(&dot_builder);
    builder_close(&core_builder);
    if (core && measure(&isa, &unit, core(NULL, 0), dot(NULL, 0), &error))
        return 0;
    fprintf(stderr, "bench_core: %s\n", error.text);
    return 2;
}
