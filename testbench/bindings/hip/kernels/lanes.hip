// Runs the kernel that argv[1] names in argv[2] threads, and prints a number for each thread.
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <map>
#include <rocwmma/rocwmma.hpp>
#include <string>

using Sums = float __attribute__((ext_vector_type(4)));

#define KERNEL(name, ...) {#name, [](int *out) { const int t = threadIdx.x; __VA_ARGS__; }}
#define MFMA(cbsz, abid) __builtin_amdgcn_mfma_f32_16x16x4f32(1, 1, Sums{}, cbsz, abid, 0)[0]

template <class Layout> static int element_of_stored(rocwmma::layout_t order)
{
    __shared__ alignas(16) float from[512], to[512];
    rocwmma::fragment<rocwmma::matrix_b, 16, 16, 4, float, Layout> tile;

    for (int i = threadIdx.x; i < 512; i += 64)
        from[i] = i, to[i] = -1;
    rocwmma::load_matrix_sync(tile, from, 32);
    rocwmma::store_matrix_sync(to, tile, order == rocwmma::mem_row_major ? 16 : 4, order);
    return to[threadIdx.x];
}

static const std::map<std::string, void (*)(int *)> kernels = {
    KERNEL(shfl, out[t] = __shfl(t, 3, 16)),
    KERNEL(up, out[t] = __shfl_up(t, 2)),
    KERNEL(down, out[t] = __shfl_down(double(t), 5, 32)),
    KERNEL(xor, out[t] = __shfl_xor(__half(t), 33)),
    KERNEL(ballot, out[t] = __popcll(__ballot(t % 3 == 0)) + 100 * __all(t < 99) + 1000 * __any(t == 70)),
    KERNEL(branch, int v = t;
           if (t % 64 < 8) v = __shfl_xor(v, 1);
           out[t] = __shfl_down(v, 1)),
    KERNEL(first, if (t % 64 > 4) out[t] = __builtin_amdgcn_readfirstlane(t)),
    KERNEL(atomic, atomicAdd(&out[t % 2], t)),
    KERNEL(halves, out[t] = __half_as_ushort(__half(2048) + __half(t)) - 0x6800),
    KERNEL(bfloat, out[t] = __bfloat162float(__float2bfloat16(256 + t))),
    KERNEL(float16, const _Float16 x = 2048.0 + t; out[t] = x),
    KERNEL(fma, out[t] = __hfma(__hip_bfloat16(7), __hip_bfloat16(37), __hip_bfloat16(-1e-30))),
    KERNEL(rows, out[t] = element_of_stored<rocwmma::row_major>(rocwmma::mem_col_major)),
    KERNEL(columns, out[t] = element_of_stored<rocwmma::col_major>(rocwmma::mem_row_major)),
    KERNEL(mfma, out[t] = MFMA(0, 0)),
    KERNEL(wavefront_leaves, if (t < 64) __syncthreads()),
    KERNEL(lane_leaves, if (t != 70) __syncthreads()),
    KERNEL(lane_skips, if (t != 5) out[t] = MFMA(0, 0); __syncthreads()),
    KERNEL(mask, if (t) __shfl_sync(~0ULL, t, 0); __syncthreads()),
    KERNEL(modifier, out[t] = MFMA(9, 0)),
    {"two_barriers", [](int *) {
         if (threadIdx.x % 2)
             __syncthreads();
         else
             __syncthreads();
     }},
};

int main(int, char **argv)
{
    const int threads = std::atoi(argv[2]);
    int *out;

    hipMalloc(&out, threads * sizeof *out);
    hipMemset(out, 0, threads * sizeof *out);
    hipLaunchKernelGGL(kernels.at(argv[1]), 1, threads, 0, 0, out);
    if (const hipError_t status = hipGetLastError())
        return std::puts(hipGetErrorString(status)), 1 + hipGetLastError();
    for (int t = 0; t < threads; t++)
        std::printf("%d\n", out[t]);
    return hipFree(out);
}
