/* The ranks that mpirun or srun started; or one, if neither did. Every rank makes the same calls in
 * the same order, from its main thread. */
#ifndef BASE_CLUSTER_H
#define BASE_CLUSTER_H

#include "tables/message.h"

struct cluster {
    int rank, size;
    int neighbours;                    /* the ranks on this machine, this one included */
    const struct transport *transport; /* NULL for a single process */
};

/* On failure too, the cluster is rank 0 of 1. */
bool cluster_join(struct cluster *cluster, struct message *error);

/* All ranks' bytes, joined in rank order, for the caller to free. They are less than 2 GB. */
void *cluster_gather(const struct cluster *cluster, const void *bytes, size_t size, size_t *total);

/* False on all ranks if `ok` is on any, and then with the first such rank's message. */
bool cluster_agree(const struct cluster *cluster, bool ok, struct message *error);

/* This rank's share of its machine's cores. */
int cluster_threads(const struct cluster *cluster);

void cluster_leave(struct cluster *cluster);

#endif
