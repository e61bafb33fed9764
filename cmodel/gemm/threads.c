/* Threads live for one call. A pool that outlived it would leave a forked child waiting for
 * threads that it does not have. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */
#include "gemm/threads.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "tables/message.h"

#ifdef HAS_THREADS
#include <pthread.h>
#include <sched.h>
#endif

struct team {
    void (*work)(void *context, size_t piece);
    void *context;
    size_t pieces;
    atomic_size_t next;
};

static void *take_pieces(void *context)
{
    struct team *team = context;

    for (size_t piece; (piece = team->next++) < team->pieces;)
        team->work(team->context, piece);
    return NULL;
}

#ifdef HAS_THREADS
/* Job scripts limit every numerical library by OpenMP's variable. */
static int usual_threads(void)
{
    const char *limit = getenv("OMP_NUM_THREADS");
    uint64_t count;
    cpu_set_t cores;

    if (limit && integer_take(&limit, 10, &count) && count - 1 < MOST_THREADS)
        return (int)count;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

size_t threads_for(int wanted, double useful)
{
    const int most = wanted ? wanted : useful < 1 ? 1 : usual_threads();

    return (size_t)(useful < most ? 1 + useful : most);
}

/* A thread that cannot be started leaves its share to the others. */
static void run_team(struct team *team, size_t threads)
{
    pthread_t helpers[MOST_THREADS];
    size_t started = 0;

    while (started + 1 < threads && started + 1 < team->pieces &&
           pthread_create(&helpers[started], NULL, take_pieces, team) == 0)
        started++;
    take_pieces(team);
    while (started)
        pthread_join(helpers[--started], NULL);
}
#else
size_t threads_for(int wanted, double useful)
{
    (void)wanted, (void)useful;
    return 1;
}

static void run_team(struct team *team, size_t threads)
{
    (void)threads;
    take_pieces(team);
}
#endif

void threads_run(size_t threads, size_t pieces, void (*work)(void *context, size_t piece),
                 void *context)
{
    run_team(&(struct team){work, context, pieces, 0}, threads);
}
