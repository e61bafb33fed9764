/* Independent pieces of work, on several threads if the build has them. */
#ifndef GEMM_THREADS_H
#define GEMM_THREADS_H

#include <stddef.h>

enum { MOST_THREADS = 1024 };

/* How many threads to start: `wanted`, where 0 is one a core, but no more than are `useful`. */
size_t threads_for(int wanted, double useful);

/* Calls `work` once for each piece below `pieces`, in any order. */
void threads_run(size_t threads, size_t pieces, void (*work)(void *context, size_t piece),
                 void *context);

static inline size_t pieces_of(size_t size, size_t piece)
{
    return (size + piece - 1) / piece;
}

#endif
