/* IEEE 754's fused multiply-add, as the host's C library and processor compute it. */
#ifndef ORACLE_HOST_FMA_H
#define ORACLE_HOST_FMA_H

#include "number.h"

/* a * b + c on patterns of f16, bf16, f32 or f64, in RNE, RZ, RD or RU. Any NaN comes back as the
 * positive quiet one. */
uint64_t host_fma(const struct format *format, enum mode mode, uint64_t a, uint64_t b, uint64_t c);

#endif
