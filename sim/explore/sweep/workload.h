/* The data that every point of a sweep sees, before it is rounded to a unit's formats. */
#ifndef SWEEP_WORKLOAD_H
#define SWEEP_WORKLOAD_H

#include "base/cache.h"
#include "files/tensor/operands.h"

enum workload_kind {
    WORKLOAD_NORMAL,
    WORKLOAD_POSITIVE,
    WORKLOAD_WIDE,
    WORKLOAD_CANCEL,
    WORKLOAD_TENSORS, /* the user's; those before it are generated */
    WORKLOADS
};

enum { MOST_K = 1 << 16, MOST_SAMPLES = 1 << 20, MOST_FACTORS = 1 << 24 };

extern const char *const workload_names[WORKLOADS];
extern const char *const workload_summaries[WORKLOADS];

/* Each of the m * n dot products of a row of A and a column of B is a sample. */
struct workload {
    enum workload_kind kind;
    size_t m, n, k;
    double *a, *b;                   /* m and n vectors of k finite numbers */
    double *c;                       /* m * n */
    struct operand_scales scales[2]; /* of `a` and `b` */
    struct format stored[2];         /* the formats that those came in */
};

/* Both give the nearest rectangle of at least `samples`, and leave a workload to free. */
bool workload_generate(struct workload *workload, enum workload_kind kind, size_t samples, size_t k,
                       uint64_t seed, struct message *error);

/* Evenly spaced rows of A and columns of B, cut to their first k elements. */
bool workload_sample(struct workload *workload, const struct operands *operands, size_t samples,
                     size_t k, struct message *error);

void workload_digest(const struct workload *workload, struct digest *digest);

void workload_free(struct workload *workload);

#endif
