#include "explore/study/accumulators.h"

#define WIDE_JOIN "cdna3.f16,sum_bits=41,c_bits=33,norm_bits=40"
#define NARROW_SUM "hopper.f16,block=8,align_bits=16,align_round=rne,acc=bf16"

/* clang-format off */
static const struct {
    const char *title, *unit;
} designs[DESIGNS] = {
    [CDNA1]           = {"CDNA1",           "cdna1.f16,block=8"},
    [CDNA2]           = {"CDNA2",           "cdna2.f16,block=8"},
    [CDNA3]           = {"CDNA3",           "cdna3.f16"},
    [HOPPER]          = {"Hopper",          "hopper.f16,block=8"},
    [KULISCH]         = {"Kulisch",         "cdna3.f16,family=fixed"},
    [WINDOW]          = {"Window",          "cdna3.f16,family=fixed,align_round=rne,acc_msb=13,"
                                            "acc_lsb=-18,acc_clamp=1"},
    [WIDE]            = {"Wide",            WIDE_JOIN ",acc=ieee-e8m32"},
    [PROMOTED]        = {"Promoted",        NARROW_SUM ",round=rne,promote=64"},
    [STOCHASTIC]      = {"Stochastic",      NARROW_SUM ",round=sr"},
    [CDNA3_LONG]      = {"CDNA3-16",        "cdna3.f16,block=16"},
    [HOPPER_LONG]     = {"Hopper-16",       "hopper.f16"},
    [TWIN]            = {"CDNA3-twin",      "cdna3.f16,nan=nvidia"},
    [HOPPER_NEAREST]  = {"Hopper-16-rne",   "hopper.f16,round=rne"},
    [CDNA2_UNFLUSHED] = {"CDNA2-unflushed", "cdna2.f16,block=8,flush=0"},
    [WIDE_UNSTORED]   = {"Wide-unstored",   WIDE_JOIN ",out=ieee-e8m32"},
    [NARROW]          = {"Narrow",          NARROW_SUM ",round=rne"},
};

static const struct {
    enum workload_kind kind;
    size_t samples, k;
} data_sets[DATA_SETS] = {
    [DATA_NORMAL]   = {WORKLOAD_NORMAL,   16384, 256},
    [DATA_POSITIVE] = {WORKLOAD_POSITIVE, 16384, 256},
    [DATA_WIDE]     = {WORKLOAD_WIDE,     16384, 256},
    [DATA_LONG]     = {WORKLOAD_POSITIVE, 256,   16384},
};
/* clang-format on */

bool accumulators_prepare(struct sweep *sweep, bool priced, struct message *error)
{
    struct strings units = {0};

    sweep->seed = 1;
    sweep->ks = 1;
    for (int i = 0; i < DESIGNS; i++)
        strings_add(&units, "%s", designs[i].unit);

    bool ok = space_cross(&sweep->space, &units, error);

    strings_free(&units);
    for (size_t i = 0; i < sweep->space.points; i++) {
        sweep->space.point[i].title = designs[i].title;
        sweep->space.point[i].errors_only = i >= UNPRICED;
    }
    for (int i = 0; ok && i < DATA_SETS; i++)
        ok = workload_generate(&sweep->workload[sweep->workloads++], data_sets[i].kind,
                               data_sets[i].samples, data_sets[i].k, sweep->seed, error);
    if (!ok || !priced)
        return ok;
    sweep->energy = &sweep->workload[DATA_NORMAL];
    sweep->flow = flow_open(TARGET_ASIC, NULL, NULL, error);
    return sweep->flow && builder_open(&sweep->builder, NULL, error);
}
