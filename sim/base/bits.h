/* Fields of 1 to 64 bits in an array of bytes, low bits first. */
#ifndef BASE_BITS_H
#define BASE_BITS_H

#include "arith/term.h"

static inline uint64_t get_bits(const uint8_t *bytes, size_t at, int width)
{
    uint128 window = 0;

    for (size_t i = (at + (size_t)width + 7) / 8; i-- > at / 8;)
        window = window << 8 | bytes[i];
    return (uint64_t)(window >> at % 8) & UINT64_MAX >> (64 - width);
}

static inline void put_bits(uint8_t *bytes, size_t at, int width, uint64_t value)
{
    uint128 mask = (uint128)(UINT64_MAX >> (64 - width)) << at % 8;
    uint128 window = (uint128)value << at % 8 & mask;

    for (bytes += at / 8; mask; mask >>= 8, window >>= 8, bytes++)
        *bytes = (uint8_t)((*bytes & ~mask) | window);
}

#endif
