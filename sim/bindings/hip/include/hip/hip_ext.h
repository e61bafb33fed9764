// The launch that records an event before and after.
#pragma once

#include <hip/hip_runtime.h>

#define hipExtLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, start, stop, flags, ...)  \
    (hipEventRecord(start),                                                                        \
     MFMASIM_LAUNCH((kernel), grid, block, shared_bytes, stream)(__VA_ARGS__),                     \
     void(hipEventRecord(stop)))
