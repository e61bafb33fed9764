// One CUDA kernel, whose result depends on the GPU: 2048 * 2048 - 2048 * 2048 - 2^-10.
#include <cstdio>
#include <mma.h>

using namespace nvcuda;

__global__ void product(const half *a, const half *b, float *d)
{
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> x;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> y;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;

    wmma::fill_fragment(sum, -0x1p-10f);
    wmma::load_matrix_sync(x, a, 16);
    wmma::load_matrix_sync(y, b, 16);
    wmma::mma_sync(sum, x, y, sum);
    wmma::store_matrix_sync(d, sum, 16, wmma::mem_row_major);
}

int main()
{
    const half factors[2][256] = {{2048.0f, 2048.0f}, {2048.0f, -2048.0f}};
    half *a;
    float *d, result;

    cudaMalloc(&a, sizeof factors);
    cudaMalloc(&d, 256 * sizeof *d);
    cudaMemcpy(a, factors, sizeof factors, cudaMemcpyHostToDevice);
#ifdef __CUDACC__
    product<<<1, 32>>>(a, a + 256, d);
#else
    hipLaunchKernelGGL(product, 1, 32, 0, 0, a, a + 256, d);
#endif
    cudaMemcpy(&result, d, sizeof result, cudaMemcpyDeviceToHost);
    std::printf("%g\n", result);
}
