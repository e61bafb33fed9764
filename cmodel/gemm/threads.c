#include "gemm/threads.h"

#ifdef _OPENMP
#include <omp.h>
#endif

size_t threads_for(int wanted, double useful)
{
#ifdef _OPENMP
    const int most = wanted ? wanted : omp_get_max_threads();
#else
    const int most = 1;

    (void)wanted;
#endif

    return (size_t)(useful < most ? 1 + useful : most);
}

void threads_run(size_t threads, size_t pieces, void (*work)(void *context, size_t piece),
                 void *context)
{
#ifdef _OPENMP
    if (threads > 1 && pieces > 1) { /* even a team of one costs more than a matrix instruction */
#pragma omp parallel for schedule(dynamic) num_threads(threads)
        for (size_t piece = 0; piece < pieces; piece++)
            work(context, piece);
        return;
    }
#endif
    (void)threads;
    for (size_t piece = 0; piece < pieces; piece++)
        work(context, piece);
}
