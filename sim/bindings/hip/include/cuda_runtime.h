// CUDA on the host (docs/kernels.md). From here on a warp has 32 lanes, whatever the device.
#pragma once

#include <hip/hip_runtime.h>

#pragma push_macro("GPU")
#undef GPU
#define GPU(name) cuda##name
#include <mfmasim_hip/calls.h>
#pragma pop_macro("GPU")

#define warpSize mfmasim_cuda_warp_size
