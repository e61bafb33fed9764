// HIP's names for bf16.
#pragma once

#include <hip/hip_runtime.h>

using hip_bfloat16 = __hip_bfloat16;
