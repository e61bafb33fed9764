/* What the MPI plug-in exports, as `mfma_transport`. */
#ifndef BASE_TRANSPORT_H
#define BASE_TRANSPORT_H

#include "base/cluster.h"

struct transport {
    void (*join)(struct cluster *cluster);
    void (*gather_sizes)(int size, int *sizes);
    void (*gather)(const void *bytes, int size, void *all, const int *sizes, const int *offsets);
    void (*leave)(void);
};

#endif
