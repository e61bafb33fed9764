/* WebAssembly rounds only to nearest, and base/number.c reads a text both downward and upward. This
 * header stands in for the system's and gives strtod those directions, by way of the 113 bits of
 * long double. A text that close to a double counts as that double. */
#ifndef WEB_WASI_FENV_H
#define WEB_WASI_FENV_H

#include <math.h>
#include <stdlib.h>

enum { FE_TONEAREST, FE_DOWNWARD, FE_UPWARD };

static int strtod_direction; /* what a processor keeps in its control register */

static inline void fesetround(int direction)
{
    strtod_direction = direction;
}

static inline double directed_strtod(const char *text, char **end)
{
    const double nearest = strtod(text, end);

    if (strtod_direction == FE_DOWNWARD && nearest > strtold(text, NULL))
        return nextafter(nearest, -INFINITY);
    if (strtod_direction == FE_UPWARD && nearest < strtold(text, NULL))
        return nextafter(nearest, INFINITY);
    return nearest;
}

#define strtod directed_strtod

#endif
