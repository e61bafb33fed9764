#include "base/cluster.h"

#include <inttypes.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/plug_in.h"
#include "base/transport.h"

/* What Open MPI's mpirun, MPICH's and srun tell the processes that they start. */
static uint64_t ranks_started(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};

    if (getenv("MFMASIM_NO_MPI"))
        return 1;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *value = getenv(names[i]);
        uint64_t ranks;

        if (value && integer_take(&value, 10, &ranks))
            return ranks;
    }
    return 1;
}

bool cluster_join(struct cluster *cluster, struct message *error)
{
    static const char way_out[] = "To run this process on its own, set MFMASIM_NO_MPI=1";
    const uint64_t started = ranks_started();

    *cluster = (struct cluster){.size = 1, .neighbours = 1};
    if (started <= 1)
        return true;
    cluster->transport = plug_in_symbol("mpi", "mfma_transport", "libopenmpi-dev", error);
    if (cluster->transport)
        cluster->transport->join(cluster);
    if (cluster->size > 1)
        return true;
    if (cluster->transport)
        fail(error,
             "%" PRIu64 " ranks were started, but MPI sees only this one; give srun --mpi=pmix, or "
             "use the mpirun of the MPI that mfmasim was built with",
             started);
    append_text(error->text, sizeof error->text, ". %s", way_out);
    return false;
}

void *cluster_gather(const struct cluster *cluster, const void *bytes, size_t size, size_t *total)
{
    if (!cluster->transport) {
        void *copy = allocate(size + 1, 1);

        *total = size;
        return size ? memcpy(copy, bytes, size) : copy;
    }

    int *sizes = allocate((size_t)cluster->size, sizeof *sizes);
    int *offsets = allocate((size_t)cluster->size, sizeof *offsets);

    cluster->transport->gather_sizes((int)size, sizes);
    *total = 0;
    for (int rank = 0; rank < cluster->size; rank++) {
        offsets[rank] = (int)*total;
        *total += (size_t)sizes[rank];
    }

    void *all = allocate(*total + 1, 1);

    cluster->transport->gather(bytes, (int)size, all, sizes, offsets);
    free(sizes);
    free(offsets);
    return all;
}

bool cluster_agree(const struct cluster *cluster, bool ok, struct message *error)
{
    size_t total;
    struct message *failures = cluster_gather(cluster, error, ok ? 0 : sizeof *error, &total);

    if (total)
        *error = failures[0];
    free(failures);
    return total == 0;
}

/* The launcher may have bound the rank to its share already, and OpenMP counts only that. */
int cluster_threads(const struct cluster *cluster)
{
    const int allowed = omp_get_max_threads();
    const int share = (int)sysconf(_SC_NPROCESSORS_ONLN) / cluster->neighbours;

    return cluster->neighbours == 1 || allowed < share ? allowed : share + (share == 0);
}

void cluster_leave(struct cluster *cluster)
{
    if (cluster->transport)
        cluster->transport->leave();
    cluster->transport = NULL;
}
