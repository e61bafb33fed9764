// rocWMMA, as its documentation has it: fragments of a wavefront of 64 lanes.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <mfmasim_hip/fragment.h>

namespace rocwmma
{

using namespace mfmasim::wmma;

using float16_t = _Float16;
using hfloat16_t = __half;
using bfloat16_t = hip_bfloat16;
using xfloat32_t = mfmasim::xf32;
using float32_t = float;
using float64_t = double;
using ::int32_t;
using ::int8_t;
using ::uint32_t;

struct Constants {
    enum : uint32_t { AMDGCN_WAVE_SIZE = 64 };
};

template <class Use, int M, int N, int K, class T, class Layout = void>
using fragment = tile<Constants::AMDGCN_WAVE_SIZE, Use, M, N, K, T, Layout>;

inline void synchronize_workgroup(MFMASIM_HERE) { __syncthreads(at); }

template <class T, class U> constexpr T ceilDiv(T x, U y) { return (x + y - 1) / y; }

} // namespace rocwmma
