/* Stands in for ROCm's header, which Debian has for none of the newer GPUs, so that clang compiles
 * device code for them with its own builtins. Nothing that is built with it is linked or run. */
#include <cstddef>

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __syncthreads __builtin_amdgcn_s_barrier

struct dim3 {
    unsigned x, y, z;

    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z)
    {
    }
};

#define threadIdx dim3(__builtin_amdgcn_workitem_id_x(), __builtin_amdgcn_workitem_id_y())
#define blockIdx dim3(__builtin_amdgcn_workgroup_id_x(), __builtin_amdgcn_workgroup_id_y())
#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...)                                \
    kernel<<<grid, block, bytes, stream>>>(__VA_ARGS__)

enum hipError_t { hipSuccess };
enum hipMemcpyKind { hipMemcpyHostToDevice, hipMemcpyDeviceToHost };

extern "C" hipError_t hipConfigureCall(dim3, dim3, size_t, void *);
extern "C" hipError_t __hipPushCallConfiguration(dim3, dim3, size_t, void *);
template <class T>
hipError_t hipMalloc(T **, size_t);
hipError_t hipMemcpy(void *, const void *, size_t, hipMemcpyKind);
hipError_t hipFree(void *);
hipError_t hipGetLastError();
const char *hipGetErrorString(hipError_t);
