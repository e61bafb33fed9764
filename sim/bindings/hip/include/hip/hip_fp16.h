// HIP's names for f16.
#pragma once

#include <hip/hip_runtime.h>

using half = __half;
using half2 = __half2;
