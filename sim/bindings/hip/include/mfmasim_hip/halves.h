// The 16-bit floating-point types. Each operation rounds once, to nearest-even.
#pragma once
#pragma clang system_header

#include <mfmasim_hip/language.h>

// Before version 15, clang has no _Float16 for x86. Its __fp16 calls these, and passes integers.
#if !defined(__FLT16_MAX__)
#define _Float16 __fp16
#pragma GCC visibility push(hidden)
extern "C" {
[[gnu::weak]] float __gnu_h2f_ieee(uint16_t bits) { return mfmasim_hip_widen(true, bits); }
[[gnu::weak]] uint16_t __gnu_f2h_ieee(float value) { return mfmasim_hip_narrow(true, value); }
[[gnu::weak]] uint16_t __truncdfhf2(double value) { return mfmasim_hip_narrow(true, value); }
}
#pragma GCC visibility pop
#endif

// Conversions to __bf16 call these, which GCC's library lacks before version 13.
#if __clang_major__ >= 17
#pragma GCC visibility push(hidden)
extern "C" {
[[gnu::weak]] __bf16 __truncdfbf2(double value)
{
    return __builtin_bit_cast(__bf16, mfmasim_hip_narrow(false, value));
}
[[gnu::weak]] __bf16 __truncsfbf2(float value) { return __truncdfbf2(value); }
}
#pragma GCC visibility pop
#endif

namespace mfmasim
{

template <bool IsF16> struct narrow {
    uint16_t data;

    narrow() = default;
    narrow(double value) : data(mfmasim_hip_narrow(IsF16, value)) {}
    operator float() const { return mfmasim_hip_widen(IsF16, data); }
    narrow operator-() const { return __builtin_bit_cast(narrow, uint16_t(data ^ 0x8000)); }
};

template <bool IsF16> struct alignas(4) narrow2 {
    narrow<IsF16> x, y;
};

#define MFMASIM_OPERATOR(op, name)                                                                 \
    template <bool F> narrow<F> operator op(narrow<F> x, narrow<F> y)                              \
    {                                                                                              \
        return double(x) op double(y);                                                             \
    }                                                                                              \
    template <bool F> narrow2<F> operator op(narrow2<F> x, narrow2<F> y)                           \
    {                                                                                              \
        return {x.x op y.x, x.y op y.y};                                                           \
    }                                                                                              \
    template <bool F> narrow<F> &operator op##=(narrow<F> &x, std::common_type_t<narrow<F>> y)     \
    {                                                                                              \
        return x = x op y;                                                                         \
    }                                                                                              \
    template <bool F> narrow2<F> &operator op##=(narrow2<F> &x, narrow2<F> y)                      \
    {                                                                                              \
        return x = x op y;                                                                         \
    }                                                                                              \
    template <bool F> narrow<F> name(narrow<F> x, narrow<F> y) { return x op y; }                  \
    template <bool F> narrow2<F> name##2(narrow2<F> x, narrow2<F> y) { return x op y; }

MFMASIM_OPERATOR(+, __hadd)
MFMASIM_OPERATOR(-, __hsub)
MFMASIM_OPERATOR(*, __hmul)
MFMASIM_OPERATOR(/, __hdiv)

template <bool F> narrow<F> __hmax(narrow<F> x, narrow<F> y)
{
    return std::fmax(float(x), float(y));
}
template <bool F> narrow<F> __hmin(narrow<F> x, narrow<F> y)
{
    return std::fmin(float(x), float(y));
}
template <bool F> float __low2float(narrow2<F> pair) { return pair.x; }
template <bool F> float __high2float(narrow2<F> pair) { return pair.y; }

// A sum that a double cannot hold is first rounded to odd, so that the second rounding is right.
template <bool F> narrow<F> __hfma(narrow<F> x, narrow<F> y, narrow<F> z)
{
    const double product = double(x) * double(y), sum = product + double(z), part = sum - product;
    const double lost = (product - (sum - part)) + (double(z) - part);
    const bool is_odd = __builtin_bit_cast(uint64_t, sum) & 1;

    return std::isfinite(sum) && lost != 0 && !is_odd ? std::nextafter(sum, lost * HUGE_VAL) : sum;
}

template <bool F> narrow2<F> __hfma2(narrow2<F> x, narrow2<F> y, narrow2<F> z)
{
    return {__hfma(x.x, y.x, z.x), __hfma(x.y, y.y, z.y)};
}

} // namespace mfmasim

using __half = mfmasim::narrow<true>;
using __half2 = mfmasim::narrow2<true>;
using __hip_bfloat16 = mfmasim::narrow<false>;
using __hip_bfloat162 = mfmasim::narrow2<false>;

#define MFMASIM_CONVERSIONS(name, T)                                                               \
    inline T __float2##name(float value) { return value; }                                         \
    inline T __float2##name##_rn(float value) { return value; }                                    \
    inline T __double2##name(double value) { return value; }                                       \
    inline T __int2##name##_rn(int value) { return value; }                                        \
    inline float __##name##2float(T value) { return value; }                                       \
    inline T __ushort_as_##name(unsigned short bits) { return __builtin_bit_cast(T, bits); }       \
    inline unsigned short __##name##_as_ushort(T value) { return value.data; }                     \
    inline T##2 make_##name##2(T x, T y) { return {x, y}; }                                        \
    inline T##2 __halves2##name##2(T x, T y) { return {x, y}; }                                    \
    inline T##2 __floats2##name##2_rn(float x, float y) { return {x, y}; }                         \
    inline T##2 __float22##name##2_rn(float2 pair) { return {pair.x, pair.y}; }                    \
    inline T##2 __float2##name##2_rn(float value) { return {value, value}; }                       \
    inline float2 __##name##22float2(T##2 pair) { return {pair.x, pair.y}; }

MFMASIM_CONVERSIONS(half, __half)
MFMASIM_CONVERSIONS(bfloat16, __hip_bfloat16)
