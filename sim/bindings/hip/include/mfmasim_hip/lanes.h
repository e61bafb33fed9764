// Calls in which lanes meet: barriers, shuffles, votes and the matrix builtins.
#pragma once
#pragma clang system_header

#include <mfmasim_hip/language.h>

namespace mfmasim
{

// As a default argument, it is the place of the call.
struct site {
    const char *file;
    int line;

    explicit site(const char *file = __builtin_FILE(), int line = __builtin_LINE())
        : file(file), line(line)
    {
    }
    mfmasim_hip_call of(const char *name) const { return {name, file, line}; }
};

#define MFMASIM_HERE mfmasim::site at = mfmasim::site(__builtin_FILE(), __builtin_LINE())

// A lane that takes no part gives the caller its own value back.
template <class T> T read_lane(mfmasim_hip_call call, uint64_t mask, T value, int source)
{
    static_assert(sizeof value <= sizeof(uint64_t), "a shuffle moves at most 64 bits");
    uint64_t bits = 0;

    std::memcpy(&bits, &value, sizeof value);

    const mfmasim_hip_shared *all = mfmasim_hip_share(call, mask, bits);

    if (source < 0)
        source = __builtin_ctzll(all->present);
    if (source < MFMASIM_HIP_LANES && all->present >> source & 1)
        std::memcpy(&value, &all->value[source], sizeof value);
    return value;
}

// The lanes for which `predicate` is `wanted`.
inline uint64_t vote(mfmasim_hip_call call, uint64_t mask, bool predicate, bool wanted = true)
{
    const mfmasim_hip_shared *all = mfmasim_hip_share(call, mask, predicate == wanted);
    uint64_t votes = 0;

    for (int lane = 0; lane < MFMASIM_HIP_LANES; lane++)
        votes |= all->value[lane] % 2 << lane;
    return votes & all->present;
}

} // namespace mfmasim

inline void __syncthreads(MFMASIM_HERE) { mfmasim_hip_barrier(at.of("__syncthreads")); }
inline void __syncwarp(uint64_t mask = 0, MFMASIM_HERE)
{
    mfmasim_hip_share(at.of("__syncwarp"), mask, 0);
}
inline unsigned __lane_id() { return mfmasim_hip_now.lane; }

// `source` is a lane, given `lane`, `by`, and the `first` lane of its group of `width`.
#define MFMASIM_SHUFFLE(name, source)                                                              \
    template <class T> T name##_sync(uint64_t mask, T value, int by, int width = 0, MFMASIM_HERE)  \
    {                                                                                              \
        width = width ? width : mfmasim_hip_now.launch.lanes;                                      \
        const int lane = mfmasim_hip_now.lane, first = lane / width * width;                       \
        return mfmasim::read_lane(at.of(#name), mask, value, source);                              \
    }                                                                                              \
    template <class T> T name(T value, int by, int width = 0, MFMASIM_HERE)                        \
    {                                                                                              \
        return name##_sync(0, value, by, width, at);                                               \
    }

MFMASIM_SHUFFLE(__shfl, first + (by & (width - 1)))
MFMASIM_SHUFFLE(__shfl_up, lane - by < first ? lane : lane - by)
MFMASIM_SHUFFLE(__shfl_down, lane + by >= first + width ? lane : lane + by)
MFMASIM_SHUFFLE(__shfl_xor, (lane ^ by) >= first + width ? lane : lane ^ by)

#define MFMASIM_VOTE(Result, name, wanted, test)                                                   \
    inline Result name##_sync(uint64_t mask, int predicate, MFMASIM_HERE)                          \
    {                                                                                              \
        return mfmasim::vote(at.of(#name), mask, predicate, wanted) test;                          \
    }                                                                                              \
    inline Result name(int predicate, MFMASIM_HERE) { return name##_sync(0, predicate, at); }

MFMASIM_VOTE(unsigned long long, __ballot, true, )
MFMASIM_VOTE(int, __any, true, != 0)
MFMASIM_VOTE(int, __all, false, == 0)

inline unsigned long long __activemask(MFMASIM_HERE) { return __ballot(1, at); }

// ---- AMD's builtins. Those that only steer the scheduling do nothing ----

#define __builtin_amdgcn_s_barrier() __syncthreads()
#define __builtin_amdgcn_wave_barrier() __syncwarp()
#define __builtin_amdgcn_s_waitcnt(counts) __syncwarp()
#define __builtin_amdgcn_fence(...) __syncwarp()
#define __builtin_amdgcn_sched_barrier(...) void()
#define __builtin_amdgcn_sched_group_barrier(...) void()
#define __builtin_amdgcn_iglp_opt(...) void()
#define __builtin_amdgcn_s_setprio(...) void()
#define __builtin_amdgcn_workitem_id_x() threadIdx.x
#define __builtin_amdgcn_workgroup_id_x() blockIdx.x

inline int __builtin_amdgcn_readfirstlane(int value, MFMASIM_HERE)
{
    return mfmasim::read_lane(at.of("readfirstlane"), 0, value, -1);
}
inline int __builtin_amdgcn_readlane(int value, int lane, MFMASIM_HERE)
{
    return __shfl(value, lane, 0, at);
}
inline int __builtin_amdgcn_ds_bpermute(int address, int value, MFMASIM_HERE)
{
    return __shfl(value, address >> 2, 0, at);
}

namespace mfmasim
{

template <class T, int N> using vector = T __attribute__((vector_size(N * sizeof(T))));

// A vector of any elements that fills N registers.
template <int N> struct registers {
    uint32_t word[N];

    template <class Vector> registers(const Vector &value)
    {
        static_assert(sizeof value == sizeof word, "this builtin takes a vector of another size");
        std::memcpy(word, &value, sizeof word);
    }
};

template <class Sum> Sum run_builtin(mfmasim_hip_call call, Sum sum, mfmasim_hip_operands operands)
{
    operands.sum = &sum;
    mfmasim_hip_builtin(call, &operands);
    return sum;
}

template <class A, class B, class Sum> struct dense_builtin {
    const char *name;

    Sum operator()(A a, B b, Sum c, int cbsz, int abid, int blgp, MFMASIM_HERE) const
    {
        return run_builtin(at.of(name), c, {&a, &b, nullptr, {}, cbsz, abid, blgp});
    }
};

template <class A, class B, class Sum> struct sparse_builtin {
    const char *name;

    Sum operator()(A a, B b, Sum c, uint32_t index, int cbsz, int abid, MFMASIM_HERE) const
    {
        return run_builtin(at.of(name), c, {&a, &b, nullptr, {index}, cbsz, abid});
    }
};

template <class A, class B, class Sum> struct scaled_builtin {
    const char *name;

    Sum operator()(A a, B b, Sum c, int a_format, int b_format, int a_byte, uint32_t a_scales,
                   int b_byte, uint32_t b_scales, MFMASIM_HERE) const
    {
        const uint32_t a_scale = a_scales >> a_byte % 4 * 8, b_scale = b_scales >> b_byte % 4 * 8;

        return run_builtin(at.of(name), c,
                           {&a, &b, nullptr, {a_scale, b_scale}, a_format, 0, b_format, true});
    }

    // LLVM takes two scales that are the constant 0 to mean the instruction without scales.
    Sum operator()(A a, B b, Sum c, int a_format, int b_format, int, uint32_t a_scales, int,
                   uint32_t b_scales, MFMASIM_HERE) const
        __attribute__((enable_if(a_scales == 0 && b_scales == 0, "")))
    {
        return run_builtin(at.of(name), c, {&a, &b, nullptr, {}, a_format, 0, b_format});
    }
};

} // namespace mfmasim

#include <mfmasim_hip/builtins.h>
