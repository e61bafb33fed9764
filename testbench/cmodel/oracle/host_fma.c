/* Built with -frounding-math. Values also pass through volatile objects, since GCC may otherwise
 * move arithmetic across fesetround(). */
#include "host_fma.h"

#include <fenv.h>
#include <float.h>
#include <math.h>

static const int directions[MODE_COUNT] = {
    [RNE] = FE_TONEAREST, [RZ] = FE_TOWARDZERO, [RD] = FE_DOWNWARD, [RU] = FE_UPWARD};

static double fma_in(enum mode mode, bool single, double a, double b, double c)
{
    const volatile double x = a, y = b, z = c;

    fesetround(directions[mode]);

    const volatile double d = single ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z);

    fesetround(FE_TONEAREST);
    return d;
}

/* Of the two doubles around an inexact result, the odd one. A second rounding of that, to two or
 * more bits fewer, gives what a single rounding would. */
static double fma_to_odd(enum mode mode, double a, double b, double c)
{
    const union {
        double value;
        uint64_t bits;
    } down = {fma_in(RD, false, a, b, c)}, up = {fma_in(RU, false, a, b, c)};

    if (down.value == up.value) /* exact, and only the mode knows the sign of a zero */
        return fma_in(mode, false, a, b, c);
    return down.bits & 1 ? down.value : up.value;
}

/* Rounds to a format with fewer bits than a float. Scaled so that its range ends where a float's
 * does, the number overflows in the host's own conversion. */
static double narrow(const struct format *format, enum mode mode, double x)
{
    if (x == 0 || !isfinite(x))
        return x;

    const int emin = oracle_emin(format),
              lsb = (ilogb(x) > emin ? ilogb(x) : emin) - format->fraction;
    const int scale = FLT_MAX_EXP - 1 - oracle_emax(format);
    const volatile double units = ldexp(x, -lsb);

    fesetround(directions[mode]);

    const volatile float scaled = (float)ldexp(nearbyint(units), lsb + scale);

    fesetround(FE_TONEAREST);
    return fabsf(scaled) == FLT_MAX ? copysign(oracle_largest(format), x) : ldexp(scaled, -scale);
}

uint64_t host_fma(const struct format *format, enum mode mode, uint64_t a, uint64_t b, uint64_t c)
{
    const double x = oracle_value(format, a), y = oracle_value(format, b),
                 z = oracle_value(format, c);
    const int bits = oracle_bits(format);
    const double d = bits < 32 ? narrow(format, mode, fma_to_odd(mode, x, y, z))
                               : fma_in(mode, bits == 32, x, y, z);

    if (isnan(d))
        return oracle_pack(format, false, ones(format->exponent),
                           UINT64_C(1) << (format->fraction - 1));
    return oracle_nearest(format, d);
}
