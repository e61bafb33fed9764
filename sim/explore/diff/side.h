/* One side of a comparison: a unit, the kernel around it, and the way the operands reach it. */
#ifndef DIFF_SIDE_H
#define DIFF_SIDE_H

#include "arith/block.h"
#include "explore/diff/product.h"

struct side {
    struct mfmasim_plan plan; /* its scales and `sum` are set for each run */
    const char *round;        /* --input-round, or NULL */
    bool same_bytes;          /* stored fp8 bytes go to the unit as they are, not by value */
    int shift[2];             /* A and B are scaled by 2^shift, C by both, and the result back */
    struct format through;    /* if it has a name, A and B are rounded to it first */
};

/* Whether `to` is the other vendor's encoding with the fields of `from`. */
bool is_fp8_twin(const struct format *from, const struct format *to);

/* Whether same_bytes would change what the side reads. */
bool side_can_misread(const struct side *side, const struct product *product);

/* The operands as the unit receives them; `changes` are those of A, B and C. */
void side_operands(const struct side *side, const struct product *product, struct operands *to,
                   mfmasim_changes changes[3]);

/* The values of D, for the caller to free. */
double *side_run(const struct side *side, const struct product *product);

/* Whether some scales are applied around the unit, in f32. */
bool side_scales_around(const struct side *side, const struct product *product);

/* The format of C and of the sum, and that of D. */
const struct format *side_sum(const struct side *side, const struct product *product);
const struct format *side_format(const struct side *side, const struct product *product);

/* Whether each element of D is one dot product of the unit, and nothing more. */
bool side_is_plain(const struct side *side, const struct product *product);

/* Whether gemm would take the side's plan for this product. */
bool side_suits(const struct side *side, const struct product *product, struct message *error);

/* One element's dot product, in `room` for 2k patterns, without any f32 scales. */
struct dot element_dot(const struct operands *operands, size_t index, uint64_t *room);

#endif
