/* The MPI plug-in. A call that fails ends the whole job, which is MPI's default. */
#include <mpi.h>
#include <time.h>

#include "base/transport.h"

static void join(struct cluster *cluster)
{
    MPI_Comm machine;
    int provided;

    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &cluster->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &cluster->size);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &cluster->neighbours);
    MPI_Comm_free(&machine);
}

/* MPI waits by spinning, which would take a core from a neighbour's synthesis. */
static void gather_sizes(int size, int *sizes)
{
    MPI_Request request;
    int done = 0;

    MPI_Iallgather(&size, 1, MPI_INT, sizes, 1, MPI_INT, MPI_COMM_WORLD, &request);
    while (MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE), !done)
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void gather(const void *bytes, int size, void *all, const int *sizes, const int *offsets)
{
    MPI_Allgatherv(bytes, size, MPI_BYTE, all, sizes, offsets, MPI_BYTE, MPI_COMM_WORLD);
}

static void leave(void)
{
    MPI_Finalize();
}

__attribute__((visibility("default")))
const struct transport mfma_transport = {join, gather_sizes, gather, leave};
