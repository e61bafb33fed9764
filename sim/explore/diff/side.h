/* One side of a comparison: a unit, and the way the operands reach it. */
#ifndef DIFF_SIDE_H
#define DIFF_SIDE_H

#include "arith/block.h"
#include "explore/diff/product.h"

struct side {
    struct mfmasim_unit unit;
    bool same_bytes;       /* stored fp8 bytes go to the unit as they are, not by value */
    int shift[2];          /* A and B are scaled by 2^shift, C by both, and the result back */
    struct format through; /* if it has a name, A and B are rounded to it first */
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

static inline const struct format *side_format(const struct side *side,
                                               const struct product *product)
{
    return side_scales_around(side, product) ? &f32_format : &side->unit.out;
}

/* One element's dot product, in `room` for 2k patterns, without any f32 scales. */
struct dot element_dot(const struct operands *operands, size_t index, uint64_t *room);

#endif
