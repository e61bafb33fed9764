/* Which kernels a unit's widths allow. */
#include "gemm/simd/general.h"
#include "tables/key.h"

/* A unit that sets any other key runs on the scalar model. */
static const size_t known_keys[] = {
    KEY_FIELD(family),      KEY_FIELD(block),         KEY_FIELD(groups),      KEY_FIELD(align_bits),
    KEY_FIELD(align_round), KEY_FIELD(exp_floor),     KEY_FIELD(sum_bits),    KEY_FIELD(c_bits),
    KEY_FIELD(c_cutoff),    KEY_FIELD(norm_bits),     KEY_FIELD(merge_round), KEY_FIELD(round),
    KEY_FIELD(out_bits),    KEY_FIELD(flush),         KEY_FIELD(saturate),    KEY_FIELD(nan),
    KEY_FIELD(ieee),        KEY_FIELD(promote_round), KEY_FIELD(random_bits), KEY_FIELD(seed),
    KEY_FIELD(group_by),    KEY_FIELD(merge_bits),    KEY_FIELD(scale_block), KEY_FIELD(widen),
    KEY_FIELD(order),
};

static int carry_bits(int terms)
{
    return terms > 1 ? leading_bit((unsigned)terms - 1) + 1 : 0;
}

/* Whether a block's sum, kept to `bits` below the largest exponent, is a double. */
static bool sum_fits_double(const struct mfmasim_unit *unit, int bits)
{
    return bits + 2 + carry_bits(unit->block + 1) <= DOUBLE_BITS;
}

static struct kernels exact_kernels(const struct mfmasim_unit *unit)
{
    const bool plain =
        unit->round == ROUND_RNE && !unit->flush && unit_out_bits(unit) == unit->out.frac_bits;

    if (format_width(&unit->out) == 64)
        return (struct kernels){{plain ? PER_WIDTH(fma_f64) : NULL, NULL}, .doubles = true};
    if (unit->block == 1 && plain && is_f32(&unit->out))
        return (struct kernels){{PER_WIDTH(fma_f32), NULL}, .doubles = false};

    /* With more bits in a product, a result in the quick range could still be subnormal. */
    return (struct kernels){
        {rounds_as_f32(unit) && products_fit_floats(unit) ? PER_WIDTH(exact_quick) : NULL,
         PER_WIDTH(exact_general)},
        .doubles = true};
}

static struct kernels pairwise_kernels(const struct mfmasim_unit *unit)
{
    const bool quick =
        rounds_as_f32(unit) && products_fit_floats(unit) && (unit->block == 2 || unit->block == 4);

    return (struct kernels){{quick ? PER_WIDTH(pairwise_quick) : NULL, PER_WIDTH(pairwise_general)},
                            .doubles = false};
}

/* A cutoff below 24 bits would drop a small c beside products that are all zero. */
static struct kernels late_kernels(const struct mfmasim_unit *unit)
{
    const bool as_cdna = unit->align_bits <= 24 && unit_merge_bits(unit) == 24 &&
                         unit->align_round == ROUND_RZ && unit->sum_bits == 32 &&
                         unit->c_bits == 24 && unit->norm_bits == 31 &&
                         unit->merge_round == ROUND_RD && unit->groups <= MOST_QUICK_GROUPS &&
                         unit->block <= 32 && (unit->c_cutoff == UNSET || unit->c_cutoff >= 24);
    const bool general =
        sum_fits_double(unit, max_int(max_int(unit->align_bits, unit_merge_bits(unit)),
                                      max_int(unit->sum_bits, unit->c_bits)));

    return (struct kernels){
        {as_cdna && rounds_as_f32(unit) && products_fit_floats(unit) ? PER_WIDTH(late_quick) : NULL,
         general ? PER_WIDTH(late_general) : NULL},
        .exps = true};
}

static struct kernels fused_kernels(const struct mfmasim_unit *unit)
{
    const bool direct = rounds_as_f32(unit) || (is_f32(&unit->out) && unit->round == ROUND_RZ);
    const bool narrow = format_same(&unit->out, &f16_format) &&
                        unit_out_bits(unit) == f16_format.frac_bits && unit->round == ROUND_RNE &&
                        !unit->flush;
    const bool quick =
        (direct || narrow) && products_fit_floats(unit) && unit->align_round == ROUND_RZ &&
        unit->align_bits + 2 + carry_bits(unit->block / fused_pieces(unit->block)) <= 31 &&
        unit->exp_floor <= QUICK_MAX_EXP;

    return (struct kernels){
        {quick ? PER_WIDTH(fused_quick) : NULL,
         sum_fits_double(unit, unit->align_bits) ? PER_WIDTH(fused_general) : NULL},
        .exps = true};
}

struct kernels PER_WIDTH(simd_kernels)(const struct mfmasim_unit *unit)
{
    /* No kernel has the rules of ieee=1, but they change nothing in rne. */
    const bool known = keys_are_among(unit, known_keys, sizeof known_keys / sizeof *known_keys) &&
                       (!unit->ieee || unit->round == ROUND_RNE) && unit->round != ROUND_SR &&
                       !(unit->widen && unit->flush);

    switch (known ? unit->family : FAMILIES) {
    case FAMILY_EXACT:
        return exact_kernels(unit);
    case FAMILY_PAIRWISE:
        return pairwise_kernels(unit);
    case FAMILY_LATE:
        return late_kernels(unit);
    case FAMILY_FUSED:
        return fused_kernels(unit);
    case FAMILY_INTEGER:
        return (struct kernels){{PER_WIDTH(fma_integer), NULL}, .doubles = false};
    default:
        return (struct kernels){{NULL, NULL}, .doubles = false};
    }
}
