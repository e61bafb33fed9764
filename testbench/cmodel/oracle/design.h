/* The oracle's description of a unit: the presets, and random legal variations of them. */
#ifndef ORACLE_DESIGN_H
#define ORACLE_DESIGN_H

#include <limits.h>

#include "number.h"
#include "rng.h"

/* The presets made by rule, for pairs of narrow formats, come after the plain ones. */
enum { PLAIN_PRESETS = 53, PRESET_COUNT = 186 };

enum { PAIRED_PRODUCTS = 32, MAX_BLOCK = 64, UNSET = INT_MIN };

enum family { EXACT, PAIRWISE, LATE, FUSED, INTEGER, FIXED, FAMILY_COUNT };

enum nan_style { AMD_NAN, NVIDIA_NAN, IEEE_NAN, NAN_STYLE_COUNT };

/* The fields are the keys of docs/arithmetic.md. */
struct design {
    char name[768]; /* what mfmasim_unit_create is given */
    enum family family;
    struct format a, b, out;
    int block, groups;
    bool flush, saturate, ieee;
    enum mode round, align_round, merge_round;
    int align_bits, sum_bits, c_bits, norm_bits;
    int out_bits, exp_floor, c_cutoff; /* each may be UNSET */
    enum nan_style nan;
    struct format acc;             /* it has no name for `none` */
    int promote, acc_msb, acc_lsb; /* each may be UNSET */
    enum mode promote_round;
    bool acc_clamp;
    int random_bits;
    uint32_t seed;
    int merge_bits, scale_block; /* each may be UNSET */
    bool by_run, widen, pairs;   /* group_by=run, widen=1 and order=pairs */

    uint32_t random; /* not a key: the integer r of the rounding at hand */
};

extern const char *const oracle_family_names[FAMILY_COUNT];

void design_presets(struct design presets[PRESET_COUNT]);

/* Changes random keys of a preset, within the limits, and adds them to its name. */
void design_vary(struct design *design, struct rng *rng);

static inline bool design_has_inner(const struct design *design)
{
    return design->acc.name[0] || design->promote != UNSET || design->family == FIXED;
}

/* The format to which a block rounds. */
static inline const struct format *design_acc(const struct design *design)
{
    return design->acc.name[0] ? &design->acc : &design->out;
}

/* The fraction bits that the final rounding keeps. */
static inline int design_out_bits(const struct design *design)
{
    return design->out_bits == UNSET ? design_acc(design)->fraction : design->out_bits;
}

/* The exponents of the sign bit and the last bit of the register of `fixed`. */
int design_acc_msb(const struct design *design);
int design_acc_lsb(const struct design *design);

#endif
