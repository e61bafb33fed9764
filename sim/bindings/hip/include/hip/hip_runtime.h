// HIP on the host, with a GPU's matrix arithmetic (docs/kernels.md).
#pragma once

#include <mfmasim_hip/halves.h>
#include <mfmasim_hip/lanes.h>

#define HIP_SYMBOL(name) name
#define hipErrorOutOfMemory hipErrorMemoryAllocation

#pragma push_macro("GPU")
#undef GPU
#define GPU(name) hip##name
#include <mfmasim_hip/calls.h>
#pragma pop_macro("GPU")
