// CUDA's names for f16, which are HIP's.
#pragma once

#include <cuda_runtime.h>
#include <hip/hip_fp16.h>
