/* What computes a plain product of a plan: the library, or a matrix core. */
#ifndef COSIM_GEMM_ENGINE_H
#define COSIM_GEMM_ENGINE_H

#include "cosim/core_gemm.h"

enum gemm_engine_kind { GEMM_FAST, GEMM_SCALAR, GEMM_CYCLE, GEMM_RTL, GEMM_ENGINES };

extern const char *const gemm_engine_names[GEMM_ENGINES];

/* Start from all zeros, and close core.engine. */
struct gemm_engine {
    int kind;
    size_t band; /* rows of D for one call: enough for full speed, few enough to show progress */
    bool mismatched; /* a call failed because C and RTL differ */

    struct mfmasim_isa isa;
    struct core_gemm core;
};

static inline bool gemm_engine_is_core(const struct gemm_engine *engine)
{
    return engine->kind == GEMM_CYCLE || engine->kind == GEMM_RTL;
}

/* `name` may be NULL. Refuses a unit that the engine does not have. */
bool gemm_engine_choose(struct gemm_engine *engine, const char *name,
                        const struct mfmasim_unit *unit, struct message *error);

/* Refuses a product that is too large, and then builds the RTL if need be. */
bool gemm_engine_open(struct gemm_engine *engine, size_t m, size_t n, size_t k,
                      struct message *error);

bool gemm_engine_run(struct gemm_engine *engine, struct gemm gemm, struct message *error);

#endif
