// nvcuda::wmma: fragments of a warp of 32 lanes.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mfmasim_hip/fragment.h>

namespace nvcuda
{
namespace wmma
{

using namespace mfmasim::wmma;

namespace precision
{
using mfmasim::tf32;
}

template <class Use, int M, int N, int K, class T, class Layout = void>
using fragment = tile<32, Use, M, N, K, T, Layout>;

// To nearest, ties away from zero.
inline float __float_to_tf32(float value)
{
    return std::isfinite(value) ? __uint_as_float((__float_as_uint(value) + 0x1000) & ~0x1fffU)
                                : value;
}

} // namespace wmma
} // namespace nvcuda
