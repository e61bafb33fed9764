/* The public call on matrices. */
#include <mfmasim.h>

#include "gemm/gemm.h"

enum { MOST_THREADS = 1024 };

mfmasim_status mfmasim_gemm(const mfmasim_unit *unit, size_t m, size_t n, size_t k,
                            const mfmasim_array *a, const mfmasim_array *b, const mfmasim_array *c,
                            const mfmasim_array *d, uint32_t threads)
{
    const struct gemm gemm = {.unit = unit,
                              .m = m,
                              .n = n,
                              .k = k,
                              .a = *a,
                              .b = *b,
                              .c = c ? *c : (array){0},
                              .d = *d,
                              .threads = (int)threads};

    if (k == 0 || threads > MOST_THREADS)
        return MFMASIM_INVALID;
    return gemm_run(&gemm, NULL) ? MFMASIM_OK : MFMASIM_NO_MEMORY;
}
