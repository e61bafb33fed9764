#include "cosim/gemm_engine.h"

#include <stdio.h>
#include <string.h>

#include "gemm/panel.h"

enum {
    WIDEST_TILE = 32,
    MOST_ON_A_CORE = 128 * 128 * 128, /* multiply-adds, in whole tiles */
    SCALAR_BAND = 1 << 25,            /* multiply-adds: under a second */
};

const char *const gemm_engine_names[GEMM_ENGINES] = {"fast", "scalar", "cycle", "rtl"};

bool gemm_engine_choose(struct gemm_engine *engine, const char *name,
                        const struct mfmasim_unit *unit, struct message *error)
{
    const char *preset = unit->preset->name;
    char arch[16];

    if (name && !choose("--engine", name, gemm_engine_names, GEMM_ENGINES, &engine->kind, error))
        return false;
    if (!gemm_engine_is_core(engine))
        return true;
    if (unit->preset->vendor != VENDOR_AMD || !unit_is_preset(unit))
        return fail(error,
                    "--engine %s runs AMD's instructions, so it takes AMD presets only, not %s; "
                    "use --engine fast, or 'mfmasim cosim' for this unit's RTL",
                    gemm_engine_names[engine->kind], unit->name);
    snprintf(arch, sizeof arch, "%.*s", (int)strcspn(preset, "."), preset);
    return isa_init(&engine->isa, arch, error);
}

static double in_whole_tiles(size_t size)
{
    const size_t whole = (size + WIDEST_TILE - 1) / WIDEST_TILE * WIDEST_TILE;

    return (double)whole;
}

bool gemm_engine_open(struct gemm_engine *engine, size_t m, size_t n, size_t k,
                      struct message *error)
{
    if (!gemm_engine_is_core(engine)) {
        engine->band = engine->kind == GEMM_FAST ? PANEL_ROWS : 1 + SCALAR_BAND / n / k;
        return true;
    }
    if (in_whole_tiles(m) * in_whole_tiles(n) * (double)k > MOST_ON_A_CORE)
        return fail(error,
                    "M x N x K is %zu x %zu x %zu, but --engine %s stops at %d multiply-adds "
                    "(128 x 128 x 128), with M and N rounded up to multiples of %d; "
                    "--engine fast gives the same bits",
                    m, n, k, gemm_engine_names[engine->kind], MOST_ON_A_CORE, WIDEST_TILE);
    engine->band = WIDEST_TILE;
    return core_engine_open(&engine->core.engine, &engine->isa,
                            engine->kind == GEMM_RTL ? CORE_LOCKSTEP : CORE_C, NULL, NULL, error);
}

bool gemm_engine_run(struct gemm_engine *engine, struct gemm gemm, struct message *error)
{
    if (gemm_engine_is_core(engine)) {
        engine->mismatched = !core_gemm_run(&engine->core, &gemm, error);
        return !engine->mismatched;
    }
    gemm.first = engine->kind == GEMM_SCALAR ? TIER_SCALAR : TIER_QUICK;
    return gemm_run(&gemm, NULL) || fail(error, "out of memory");
}
