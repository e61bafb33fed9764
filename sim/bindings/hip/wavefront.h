/* When the waiting lanes of a wavefront may go on. */
#ifndef HIP_WAVEFRONT_H
#define HIP_WAVEFRONT_H

#include <mfmasim_hip/runtime.h>

enum lane_state { READY, ENDED, AT_SHUFFLE, AT_MATRIX, AT_BARRIER };

struct lane {
    enum lane_state state;
    struct mfmasim_hip_call call; /* at which it waits */
    uint64_t mask, value;         /* of a shuffle */
    void *data;                   /* of a matrix operation */
};

struct wavefront {
    struct lane *lane;
    int lanes, index;

    /* What the lanes that were last let go had brought. */
    struct mfmasim_hip_shared shared;
    void *data[MFMASIM_HIP_LANES];
};

/* No lane is ready. Makes some of them so, or returns false if all have ended or all are at one
 * barrier. Lanes that can never go on end the program. */
bool wavefront_release(struct wavefront *wavefront);

/* Prints "mfmasim: FILE:LINE: NAME: " and the text, and exits with status 2. */
__attribute__((format(printf, 2, 3))) _Noreturn void stop_at(struct mfmasim_hip_call call,
                                                             const char *format, ...);

#endif
