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
    KEY_FIELD(order),       KEY_FIELD(acc),           KEY_FIELD(promote),     KEY_FIELD(acc_msb),
    KEY_FIELD(acc_lsb),     KEY_FIELD(acc_clamp),
};

/* Whether a sum that is rounded to odd in a double still decides the unit's final rounding. */
static bool rounds_from_odd(const struct mfmasim_unit *unit)
{
    return unit_out_bits(unit) + (unit->round == ROUND_SR ? unit->random_bits : 1) <
           DOUBLE_BITS - 1;
}

/* No kernel gives the -0 of ieee=1. Its other rule is about overflow, which none takes. */
static bool has_usual_zeros(const struct mfmasim_unit *unit)
{
    return !unit->ieee || unit->round != ROUND_RD;
}

static bool can_promote(const struct mfmasim_unit *unit)
{
    const struct mfmasim_unit promoter = unit_promoter(unit);

    return (unit->promote == UNSET || (size_t)unit->promote % gemm_step(unit) == 0) &&
           has_usual_zeros(&promoter) &&
           (format_width(&unit->out) == 64 ? promoter.round == ROUND_RNE
                                           : rounds_from_odd(&promoter));
}

static struct kernels exact_kernels(const struct mfmasim_unit *unit)
{
    const bool plain =
        unit->round == ROUND_RNE && !unit->flush && unit_out_bits(unit) == unit->out.frac_bits;

    if (format_width(&unit->out) == 64)
        return (struct kernels){{plain ? PER_WIDTH(fma_f64) : NULL, NULL}, .doubles = true};
    if (unit->block == 1 && plain && is_f32(&unit->out))
        return (struct kernels){{PER_WIDTH(fma_f32), NULL}, .doubles = false};
    return (struct kernels){
        {PER_WIDTH(exact_quick), rounds_from_odd(unit) ? PER_WIDTH(exact_general) : NULL},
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
    const bool merges_as_cdna =
        unit->groups > 1 ? unit_merge_bits(unit) == 24 : unit_merge_bits(unit) >= unit->align_bits;
    const bool as_cdna = unit->align_bits <= 24 && merges_as_cdna &&
                         unit->align_round == ROUND_RZ && unit->sum_bits == 32 &&
                         unit->c_bits == 24 && unit->norm_bits == 31 &&
                         unit->merge_round == ROUND_RD && unit->groups <= MOST_QUICK_GROUPS &&
                         unit->block <= 32 && (unit->c_cutoff == UNSET || unit->c_cutoff >= 24);
    const bool quick = as_cdna && rounds_as_f32(unit) && products_fit_floats(unit);

    return (struct kernels){{quick ? PER_WIDTH(late_quick) : NULL, PER_WIDTH(late_general)},
                            .doubles = !quick && !aligns_in_ints(unit),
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

    return (struct kernels){{quick ? PER_WIDTH(fused_quick) : NULL, PER_WIDTH(fused_general)},
                            .doubles = !quick && !aligns_in_ints(unit),
                            .exps = true};
}

struct kernels PER_WIDTH(simd_kernels)(const struct mfmasim_unit *unit)
{
    const struct mfmasim_unit inner = unit_inner(unit);
    const struct kernels none = {{NULL, NULL}, .doubles = false};

    if (!keys_are_among(unit, known_keys, sizeof known_keys / sizeof *known_keys) ||
        (unit->widen && unit->flush) || (unit_has_inner(unit) && !can_promote(unit)))
        return none;
    switch (unit->family) {
    case FAMILY_EXACT:
        return has_usual_zeros(unit) ? exact_kernels(&inner) : none;
    case FAMILY_PAIRWISE:
        return has_usual_zeros(unit) ? pairwise_kernels(&inner) : none;
    case FAMILY_LATE:
        return late_kernels(&inner);
    case FAMILY_FUSED:
        return fused_kernels(&inner);
    case FAMILY_INTEGER:
        return (struct kernels){{PER_WIDTH(fma_integer), NULL}, .doubles = false};
    case FAMILY_FIXED:
        return (struct kernels){{NULL, PER_WIDTH(fixed_general)}, .doubles = true};
    default:
        return none;
    }
}
