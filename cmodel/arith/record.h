/* The checkpoints of one block: every value between its operands and its result.
 * docs/pipelines.md gives their units. */
#ifndef ARITH_RECORD_H
#define ARITH_RECORD_H

#include "arith/wide.h"

struct late_record {
    int group_exp[MAX_BLOCK];
    int64_t aligned[MAX_BLOCK];
    int128 group_sum[MAX_BLOCK];
    int sum_exp;
    int128 sum;
    int exp;
    int128 kept_sum, kept_c, total;
};

struct fused_record {
    int exp;
    int64_t aligned[MAX_BLOCK + 1];
    int128 total;
};

/* The first `block` nodes are the rounded products. Node block + i is the result of adder i,
 * which adds nodes 2i and 2i + 1; the last adder takes c in place of a second node. */
struct pairwise_record {
    uint64_t node[2 * MAX_BLOCK];
    int64_t total[MAX_BLOCK];
    int total_lsb[MAX_BLOCK];
};

/* The register of the `fixed` family, and the special values that are remembered beside it. */
struct held {
    struct wide sum;
    unsigned special;
};

struct fixed_record {
    const struct held *before; /* NULL if it was empty */
    struct wide sum;           /* of the rounded products */
    struct held after;
};

/* c plus the inner accumulator. */
struct promotion {
    uint64_t c_pattern;
    struct term c;
    struct wide total;
    uint32_t random;
    unsigned special, events;
    struct normal normal;
    uint64_t result;
};

struct record {
    uint32_t random;
    unsigned events;
    unsigned input_special;          /* from the operands alone */
    unsigned special;                /* with overflowing products; a sum takes special terms as 0 */
    struct normal normal;            /* the sum before its last rounding */
    uint64_t result;                 /* 0 in the `fixed` family, which rounds only in a promotion */
    struct term term[MAX_BLOCK + 1]; /* the `block` products, then c */
    union {
        struct wide exact;
        struct pairwise_record pairwise;
        struct late_record late;
        struct fused_record fused;
        struct fixed_record fixed;
        int64_t integer;
    };
};

#endif
