// What HIP and CUDA add to C++: qualifiers, indices, small vectors, atomics and the launch.
#pragma once
#pragma clang system_header

#if !defined(__clang__) || !defined(__cplusplus) || defined(__CUDA__) || defined(__HIP__)
#error "mfmasim's HIP and CUDA headers are plain C++ for clang: compile with clang++ -x c++"
#endif

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <math.h>
#include <memory> // before __noinline__ is a macro
#include <mfmasim_hip/runtime.h>
#include <type_traits>

#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
#define __noinline__
#define __restrict__ // other threads do write through such pointers between barriers
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

// Blocks run one at a time, so a static variable serves. thread_local makes one, and unlike
// `static` it may follow `extern`; the runtime gives such an undefined array the dynamic memory.
#define __shared__                                                                                 \
    _Pragma("clang diagnostic push")                                                               \
        _Pragma("clang diagnostic ignored \"-Wignored-attributes\"") thread_local                  \
        __attribute__((weak_import)) _Pragma("clang diagnostic pop")

// alignas may not follow thread_local, as it does in `__shared__ alignas(16)`. GNU's attribute may.
template <size_t Bytes> constexpr size_t mfmasim_alignment() { return Bytes; }
template <class T> constexpr size_t mfmasim_alignment() { return alignof(T); }
#define alignas(...) __attribute__((aligned(mfmasim_alignment<__VA_ARGS__>())))

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

// ---- Small vectors ----

#define MFMASIM_VECTORS(name, T)                                                                   \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; };                                             \
    struct name##3 { T x, y, z; };                                                                 \
    struct alignas(sizeof(T) < 8 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };                  \
    inline name##2 make_##name##2(T x, T y) { return {x, y}; }                                     \
    inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                             \
    inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

MFMASIM_VECTORS(char, signed char)
MFMASIM_VECTORS(uchar, unsigned char)
MFMASIM_VECTORS(short, short)
MFMASIM_VECTORS(ushort, unsigned short)
MFMASIM_VECTORS(int, int)
MFMASIM_VECTORS(uint, unsigned)
MFMASIM_VECTORS(long, long)
MFMASIM_VECTORS(ulong, unsigned long)
MFMASIM_VECTORS(float, float)
MFMASIM_VECTORS(double, double)

// ---- Indices ----

struct dim3 : mfmasim_hip_dim {
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : mfmasim_hip_dim{x, y, z} {}
    constexpr dim3(mfmasim_hip_dim size) : mfmasim_hip_dim(size) {}
};

static constexpr const mfmasim_hip_dim &threadIdx = mfmasim_hip_now.index,
                                       &blockIdx = mfmasim_hip_now.block,
                                       &blockDim = mfmasim_hip_now.launch.block,
                                       &gridDim = mfmasim_hip_now.launch.grid;

#define MFMASIM_OLD_NAMES(axis)                                                                    \
    static constexpr const unsigned &hipThreadIdx_##axis = threadIdx.axis,                         \
                                    &hipBlockIdx_##axis = blockIdx.axis,                           \
                                    &hipBlockDim_##axis = blockDim.axis,                           \
                                    &hipGridDim_##axis = gridDim.axis;

MFMASIM_OLD_NAMES(x)
MFMASIM_OLD_NAMES(y)
MFMASIM_OLD_NAMES(z)

// <cuda_runtime.h> makes the first name stand for the second.
constexpr int warpSize = 64, mfmasim_cuda_warp_size = 32;

// ---- Scalar functions ----

#define __expf expf
#define __logf logf
#define __log2f log2f
#define __powf powf
#define __sinf sinf
#define __cosf cosf
#define __fmaf_rn fmaf
#define __popc __builtin_popcount
#define __popcll __builtin_popcountll
#define __ffs __builtin_ffs
#define __ffsll __builtin_ffsll

template <class T, class U, class R = std::common_type_t<T, U>,
          class = std::enable_if_t<std::is_arithmetic<R>::value>>
using mfmasim_number = R;

// Where `using namespace std` brings in std::min too, that one is the better match.
template <class T, class U> constexpr mfmasim_number<T, U> min(T x, U y)
{
    return y < x || x != x ? y : x;
}
template <class T, class U> constexpr mfmasim_number<T, U> max(T x, U y)
{
    return y > x || x != x ? y : x;
}

#define rsqrtf(x) (1 / sqrtf(x))
inline float __fdividef(float x, float y) { return x / y; }
inline float __fadd_rn(float x, float y) { return x + y; }
inline float __fmul_rn(float x, float y) { return x * y; }
inline int __clz(unsigned x) { return x ? __builtin_clz(x) : 32; }
inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
inline float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
inline float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
template <class T> T __ldg(const T *address) { return *address; }
inline void __threadfence() {}
inline void __threadfence_block() {}

// One thread runs at a time, so any update is atomic.
#define MFMASIM_ATOMIC(name, result)                                                               \
    template <class T> T name(T *address, std::common_type_t<T> value)                             \
    {                                                                                              \
        const T old = *address;                                                                    \
        *address = result;                                                                         \
        return old;                                                                                \
    }

MFMASIM_ATOMIC(atomicAdd, old + value)
MFMASIM_ATOMIC(unsafeAtomicAdd, old + value)
MFMASIM_ATOMIC(atomicSub, old - value)
MFMASIM_ATOMIC(atomicMin, value < old ? value : old)
MFMASIM_ATOMIC(atomicMax, value > old ? value : old)
MFMASIM_ATOMIC(atomicAnd, old &value)
MFMASIM_ATOMIC(atomicOr, old | value)
MFMASIM_ATOMIC(atomicExch, value)

template <class T>
T atomicCAS(T *address, std::common_type_t<T> expected, std::common_type_t<T> value)
{
    return atomicExch(address, *address == expected ? value : *address);
}

// ---- The launch ----

namespace mfmasim
{

enum error { success = 0, invalid_value = 1, out_of_memory = 2, invalid_configuration = 9 };

inline error &last_error()
{
    static thread_local error last;
    return last;
}

inline error noted(error status) { return status ? last_error() = status : status; }

struct stream;

// The arguments are evaluated once, and each thread gets its own copy of them.
template <class Kernel>
auto launcher(Kernel kernel, int lanes, dim3 grid, dim3 block, size_t shared_bytes = 0,
              stream * = nullptr)
{
    return [=](auto... arguments) {
        auto body = [&] { kernel(arguments...); };
        const auto run = [](void *context) { (*static_cast<decltype(body) *>(context))(); };
        const mfmasim_hip_launch launch = {grid, block, shared_bytes, lanes, run, &body};

        noted(mfmasim_hip_run(&launch) ? success : invalid_configuration);
    };
}

} // namespace mfmasim

// MFMASIM_LAUNCH((kernel), grid, block)(arguments) is kernel<<<grid, block>>>(arguments).
#define MFMASIM_LAUNCH(kernel, ...)                                                                \
    mfmasim::launcher([&](auto &...mfmasim_arguments) { kernel(mfmasim_arguments...); },           \
                      ::warpSize, __VA_ARGS__)
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...)                         \
    MFMASIM_LAUNCH((kernel), grid, block, shared_bytes, stream)(__VA_ARGS__)
#define HIP_KERNEL_NAME(...) __VA_ARGS__
