// A warp for each tile of D. -DROCWMMA takes AMD's library, and -DIN and so on choose the types.
#ifdef ROCWMMA
#include <rocwmma/rocwmma.hpp>
#define GPU(name) hip##name
#define LANES 64
using namespace rocwmma;
#else
#include <cuda_bf16.h>
#include <mma.h>
#define GPU(name) cuda##name
#define LANES 32
using namespace nvcuda::wmma;
#endif

#ifndef IN
#define IN half
#endif
#ifndef OUT
#define OUT float
#endif
#ifndef DEPTH
#define DEPTH 16
#endif

using In = fragment<matrix_a, 16, 16, DEPTH, IN, row_major>::storage_element_type;
using Out = OUT;

__global__ void gemm(const In *a, const In *b, Out *sum, int n, int k)
{
    const int top = blockIdx.y * 16, left = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize * 16;
    fragment<matrix_a, 16, 16, DEPTH, IN, row_major> x;
    fragment<matrix_b, 16, 16, DEPTH, IN, row_major> y;
    fragment<accumulator, 16, 16, DEPTH, Out> d;

    load_matrix_sync(d, sum + top * n + left, n, mem_row_major);
    for (int first = 0; first < k; first += DEPTH) {
        load_matrix_sync(x, a + top * k + first, k);
        load_matrix_sync(y, b + first * n + left, n);
        mma_sync(d, x, y, d);
    }
    store_matrix_sync(sum + top * n + left, d, n, mem_row_major);
}

static void multiply(const In *a, const In *b, Out *sum, int m, int n, int k)
{
#ifdef hipLaunchKernelGGL
    hipLaunchKernelGGL(gemm, dim3(n / 32, m / 16), dim3(2 * LANES), 0, 0, a, b, sum, n, k);
#else
    gemm<<<dim3(n / 32, m / 16), 2 * LANES>>>(a, b, sum, n, k);
#endif
}

#include "main.inc"
