/* What the two ways of `run` share: on one matrix core, and with --waves on a compute unit. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/command.h"
#include "cosim/core_engine.h"

struct run_request {
    /* As typed. */
    char *arch, *engine, *load, *dump, *wave, *rtl;
    int fp16_ovfl, listing, as_json;
    char *waves, *memory, *memory_size, *dump_memory, *max_cycles, *timeline;
    char *memory_latency, *memory_bandwidth, *lds_latency, *lds_bandwidth;

    /* What they come to. */
    const char *path;
    struct mfmasim_isa isa;
    enum core_sides sides;
    uint32_t mode;
};

/* Each returns the exit status. */
int run_core(const struct run_request *request, struct message *error);
int run_waves(const struct run_request *request, struct message *error);

#endif
