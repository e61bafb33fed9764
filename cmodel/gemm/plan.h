/* How a GPU kernel builds D out of plain products: split-K, promotion, scales, C and the cast. */
#ifndef GEMM_PLAN_H
#define GEMM_PLAN_H

#include "gemm/add.h"
#include "gemm/gemm.h"

struct mfmasim_plan {
    struct mfmasim_unit unit;
    size_t split_k;
    size_t promote; /* products between promotions, whole blocks; 0 for none */
    bool c_last;    /* C is added to the finished sum, and does not start the first slice */
    int threads;
    uint32_t first_row; /* of this product in a batch */
    struct format sum;  /* of C and the slices */
    struct format cast; /* of D; it has no name until one is chosen */
    int cast_round;
    struct scaling e8m0[2],
        f32[2]; /* of A and B: those that the unit takes, and the kernel's own */
};

/* A plain product. */
void plan_init(struct mfmasim_plan *plan, const struct mfmasim_unit *unit);

/* A message starts with the name of the option, as the command spells it without the dashes. */
bool plan_set(struct mfmasim_plan *plan, mfmasim_option option, uint64_t value,
              struct message *error);

/* Gives A (side 0) or B its scales of one type, or with NULL data takes them away. */
bool plan_scale(struct mfmasim_plan *plan, int side, mfmasim_scale_type type,
                struct scaling scaling, struct message *error);

/* Finds `lines` and `depth` from the shape of the scales of an operand of `lines` x `k`. A block's
 * side is the power of two that gives their number, or else an even share. */
bool scaling_fit(struct scaling *scaling, size_t lines, size_t k);

/* False, with such a message, if K has fewer blocks than the plan has slices, or if an f32 scale
 * ends within a block. */
bool plan_takes(const struct mfmasim_plan *plan, size_t k, struct message *error);

/* Products in each slice of K but the last; whole blocks. */
size_t plan_slice(const struct mfmasim_plan *plan, size_t k);

static inline const struct format *plan_result(const struct mfmasim_plan *plan)
{
    return plan->cast.name[0] ? &plan->cast : &plan->sum;
}

/* What computes the plain products, a band of D's rows at a time. */
struct multiplier {
    size_t band;

    /* `done` is how many rows the work so far amounts to. */
    bool (*run)(void *context, const struct gemm *part, double done, struct message *error);
    void *context;
};

/* Reads the sizes and arrays of `whole`, and adds what the cast changed to *changes. A NULL
 * multiplier is gemm_run. */
bool plan_run(const struct mfmasim_plan *plan, const struct gemm *whole,
              const struct multiplier *multiplier, mfmasim_changes *changes, struct message *error);

#endif
