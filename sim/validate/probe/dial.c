#include "validate/probe/dial.h"

#include "arith/term.h"

int dial_at(size_t offset)
{
    int dial = 0;

    while (keys[dial].offset != offset)
        dial++;
    return dial;
}

static int *field_of(struct mfmasim_unit *unit, int dial)
{
    return (int *)((char *)unit + keys[dial].offset);
}

/* A floor at the lowest exponent of any term does nothing. One far above the highest leaves every
 * term 0 or beyond the range of `out`. */
static struct range floor_range(const struct mfmasim_unit *unit)
{
    const int lowest = format_min_exp(&unit->a) + format_min_exp(&unit->b);
    const int highest = format_max_exp(&unit->a) + format_max_exp(&unit->b);

    return (struct range){min_int(lowest, format_min_exp(&unit->out)),
                          max_int(highest, format_max_exp(&unit->out)) +
                              keys[DIAL(align_bits)].max + 4};
}

/* Kulisch's register has the ends of this range. */
static struct range register_range(const struct mfmasim_unit *unit)
{
    struct mfmasim_unit whole = *unit;

    whole.acc_msb = whole.acc_lsb = UNSET;
    return (struct range){unit_register(&whole).lsb, unit_register(&whole).msb};
}

/* Runs, random bits and what is done to operands are not: a hint that has them keeps them. */
static bool is_sought(const struct mfmasim_unit *unit, int dial)
{
    const size_t field = keys[dial].offset;

    if (field == KEY_FIELD(promote_round))
        return unit_has_inner(unit);
    return field != KEY_FIELD(acc) && field != KEY_FIELD(promote) &&
           field != KEY_FIELD(random_bits) && field != KEY_FIELD(seed) &&
           field != KEY_FIELD(scale_block) && field != KEY_FIELD(widen) &&
           field != KEY_FIELD(order);
}

struct range dial_range(const struct mfmasim_unit *unit, int dial)
{
    const bool integer = unit->family == FAMILY_INTEGER;
    const bool doubles = unit->out.frac_bits == f64_format.frac_bits;
    const struct key *key = &keys[dial];

    if (key->type == KEY_FORMAT || !key_applies(key, unit->family) || !is_sought(unit, dial))
        return (struct range){0, 0};
    if (dial == DIAL(round) || dial == DIAL(promote_round))
        return (struct range){ROUND_RNE, ROUND_RO};
    if (dial == DIAL(acc_msb) || dial == DIAL(acc_lsb))
        return register_range(unit);
    if (dial == DIAL(family))
        return integer || doubles || unit->family == FAMILY_FIXED
                   ? (struct range){unit->family, unit->family}
                   : (struct range){FAMILY_EXACT, FAMILY_FUSED};
    if (dial == DIAL(block) && doubles)
        return (struct range){1, 1};
    if (dial == DIAL(out_bits))
        return (struct range){1, unit->out.frac_bits};
    if (dial == DIAL(exp_floor))
        return floor_range(unit);
    return (struct range){key->min - (dial == DIAL(merge_bits)),
                          key->max + (dial == DIAL(c_cutoff))};
}

bool dial_is_choice(int dial)
{
    return keys[dial].type == KEY_CHOICE || keys[dial].max == 1;
}

static int position_of_none(int dial, struct range range)
{
    return dial == DIAL(exp_floor) || dial == DIAL(acc_lsb) || dial == DIAL(merge_bits)
               ? range.low
               : range.high;
}

int dial_get(const struct mfmasim_unit *unit, int dial)
{
    const struct range range = dial_range(unit, dial);

    if (range.low == range.high)
        return range.low;

    const int value = key_number(&keys[dial], unit);

    return value == UNSET ? position_of_none(dial, range)
                          : min_int(max_int(value, range.low), range.high);
}

static void forget_unused_keys(struct mfmasim_unit *unit)
{
    for (int i = 0; i < KEYS; i++) {
        if (!key_applies(&keys[i], unit->family))
            key_reset(&keys[i], unit);
    }
}

static bool set_value(struct mfmasim_unit *unit, int dial, int value)
{
    int *field = field_of(unit, dial);
    const int before = *field;

    *field = value;
    if ((unit->family == FAMILY_PAIRWISE && (unit->block & (unit->block - 1))) ||
        (unit->family == FAMILY_LATE && unit->block % unit->groups) ||
        (unit->family == FAMILY_PAIRWISE && unit->round == ROUND_SR) ||
        (unit->family == FAMILY_FIXED && unit_register(unit).msb <= unit_register(unit).lsb) ||
        (unit_is_scaled(unit) && unit->scale_block % unit->block) ||
        (unit->order == ORDER_PAIRS && PAIRS_SPAN % unit->block) ||
        (unit->promote != UNSET && unit->promote % unit->block) ||
        unit->out_bits > (unit->acc == UNSET ? unit->out : key_format(unit->acc)).frac_bits) {
        *field = before;
        return false;
    }
    if (dial == DIAL(family))
        forget_unused_keys(unit);
    return true;
}

bool dial_set(struct mfmasim_unit *unit, int dial, int position)
{
    const struct range range = dial_range(unit, dial);

    if (position < range.low || position > range.high)
        return false;
    if (range.low == range.high)
        return true;

    const bool none =
        keys[dial].type == KEY_OPTIONAL_NUMBER && position == position_of_none(dial, range);

    return set_value(unit, dial, none ? UNSET : position);
}

bool dial_force(struct mfmasim_unit *unit, int dial, int position)
{
    if (dial == DIAL(block) && position > 0 && position <= MAX_BLOCK && position % unit->groups)
        unit->groups = unit->groups == unit->block ? position : 1;
    if (dial == DIAL(family) && position == FAMILY_PAIRWISE)
        unit->block = 1 << leading_bit((uint128)unit->block);
    return dial_set(unit, dial, position);
}

bool dial_copy(struct mfmasim_unit *unit, int dial, const struct mfmasim_unit *from)
{
    const struct range range = dial_range(unit, dial);

    return range.low < range.high && set_value(unit, dial, key_number(&keys[dial], from));
}
