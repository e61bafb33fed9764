/* What the HIP and CUDA headers ask of libmfmasim_hip. Kernels do not call it themselves.
 * A call that cannot go on prints why and ends the program with status 2. */
#ifndef MFMASIM_HIP_RUNTIME_H
#define MFMASIM_HIP_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

enum {
    MFMASIM_HIP_LANES = 64, /* of the widest wavefront */
    MFMASIM_HIP_THREADS = 1024,
    MFMASIM_HIP_SHARED_BYTES = 256 << 10
};

struct mfmasim_hip_dim {
    unsigned x, y, z;
};

struct mfmasim_hip_launch {
    struct mfmasim_hip_dim grid, block;
    size_t shared_bytes;
    int lanes; /* of a wavefront */
    void (*body)(void *context);
    void *context;
};

/* The thread that is running. */
struct mfmasim_hip_thread {
    struct mfmasim_hip_launch launch;
    struct mfmasim_hip_dim block, index;
    int lane;
};

extern struct mfmasim_hip_thread mfmasim_hip_now;

/* Runs the whole grid. False, with a warning, for sizes that a GPU would refuse. */
bool mfmasim_hip_run(const struct mfmasim_hip_launch *launch);

/* A call in a kernel's source at which lanes wait for each other. */
struct mfmasim_hip_call {
    const char *name, *file;
    int line;
};

void mfmasim_hip_refuse(struct mfmasim_hip_call call, const char *reason);

void mfmasim_hip_barrier(struct mfmasim_hip_call call);

struct mfmasim_hip_shared {
    uint64_t present; /* a bit for each lane */
    uint64_t value[MFMASIM_HIP_LANES];
};

/* Waits for the lanes of `mask` that have not ended, or with 0 for whichever come. The result
 * lasts until this lane next waits. */
const struct mfmasim_hip_shared *mfmasim_hip_share(struct mfmasim_hip_call call, uint64_t mask,
                                                   uint64_t value);

/* Waits for a whole wavefront of `width`. Lane 0 gets every lane's `data`, and acts for them all
 * before any other goes on. The others get NULL. */
void *const *mfmasim_hip_gather(struct mfmasim_hip_call call, int width, void *data);

/* One lane's arguments of a builtin. A sparse form's index is in extra[0]; a scaled one has its
 * scales in `extra`, each already shifted down to its byte. */
struct mfmasim_hip_operands {
    const void *a, *b;
    void *sum;
    uint32_t extra[2];
    int cbsz, abid, blgp;
    bool scaled;
};

void mfmasim_hip_builtin(struct mfmasim_hip_call call, struct mfmasim_hip_operands *operands);

/* sum += a * b on the device's unit for these formats. `a` and `sum` lie by rows, `b` by columns.
 */
struct mfmasim_hip_product {
    const char *in, *out;
    int m, n, k;
    const void *a, *b;
    void *sum;
};

void mfmasim_hip_multiply(struct mfmasim_hip_call call, const struct mfmasim_hip_product *product);

/* The architecture that MFMASIM_DEVICE names, and its compiler target if it is AMD's. */
const char *mfmasim_hip_architecture(void);
const char *mfmasim_hip_target(void);

/* To and from f16, or else bf16. Ties go to even. */
uint16_t mfmasim_hip_narrow(bool is_f16, double value);
float mfmasim_hip_widen(bool is_f16, uint16_t bits);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
