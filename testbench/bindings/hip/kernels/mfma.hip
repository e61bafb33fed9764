// Four wavefronts share a 32 x 32 tile of D. A goes through static shared memory, B through
// dynamic.
#include <hip/hip_runtime.h>

#define GPU(name) hip##name

using In = _Float16;
using Out = float;
using Factors = In __attribute__((ext_vector_type(4)));
using Sums = Out __attribute__((ext_vector_type(4)));

enum { TILE = 32, DEPTH = 16 };

__global__ void gemm(const In *a, const In *b, Out *sum, int n, int k)
{
    __shared__ In a_tile[TILE][DEPTH];
    extern __shared__ In b_tile[][TILE];
    const int lane = threadIdx.x, wave = threadIdx.y, top = blockIdx.y * TILE,
              left = blockIdx.x * TILE;
    const int row = wave / 2 * 16, col = wave % 2 * 16 + lane % 16, four = lane / 16 * 4;
    Out *own = sum + (top + row + four) * n + left + col;
    Sums d = {own[0], own[n], own[2 * n], own[3 * n]};

    for (int first = 0; first < k; first += DEPTH) {
        for (int i = wave * 64 + lane; i < TILE * DEPTH; i += 256) {
            a_tile[i / DEPTH][i % DEPTH] = a[(top + i / DEPTH) * k + first + i % DEPTH];
            b_tile[i / TILE][i % TILE] = b[(first + i / TILE) * n + left + i % TILE];
        }
        __syncthreads();

        Factors x, y;

        for (int i = 0; i < 4; i++) {
            x[i] = a_tile[row + lane % 16][four + i];
            y[i] = b_tile[four + i][col];
        }
        d = __builtin_amdgcn_mfma_f32_16x16x16f16(x, y, d, 0, 0, 0);
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        own[i * n] = d[i];
}

static void multiply(const In *a, const In *b, Out *sum, int m, int n, int k)
{
    hipLaunchKernelGGL(gemm, dim3(n / TILE, m / TILE), dim3(64, 4), TILE * DEPTH * sizeof(In), 0, a,
                       b, sum, n, k);
}

#include "main.inc"
