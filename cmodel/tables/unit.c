/* From a unit's name to its row. */
#include "tables/unit.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 1000,
    WIDEST_INPUT_FRACTION = 23,
    KULISCH_CARRIES = 20,
    WIDEST_REGISTER = 600
};

/* Cuts the text at the next `separator` and returns the first part without its outer blanks.
 * *rest becomes NULL after the last part. */
static char *next_part(char **rest, char separator)
{
    char *part = *rest + strspn(*rest, " \t\r\n");
    char *end = strchr(part, separator);

    *rest = end ? end + 1 : NULL;
    if (!end)
        end = part + strlen(part);
    while (end > part && isspace((unsigned char)end[-1]))
        end--;
    *end = '\0';
    return part;
}

/* Applies "key=value,...", and sets a bit of *named for each key. */
static bool apply(char *settings, struct mfmasim_unit *unit, uint64_t *named, struct message *error)
{
    while (settings) {
        char *value = next_part(&settings, ',');
        const char *name = next_part(&value, '=');

        if (!value)
            return fail(error, "expected key=value after the comma, not '%s'", name);

        const struct key *key = key_find(name, error);

        if (!key || !key_set(key, next_part(&value, ','), unit, error))
            return false;
        *named |= UINT64_C(1) << (key - keys);
    }
    return true;
}

static bool load_preset(const char *name, struct mfmasim_unit *unit, struct message *error)
{
    char settings[UNIT_NAME_SIZE];
    uint64_t named = 0;

    *unit = (struct mfmasim_unit){.preset = preset_find(name, error)};
    if (!unit->preset)
        return false;
    for (int i = 0; i < KEYS; i++)
        key_reset(&keys[i], unit);
    snprintf(settings, sizeof settings, "%s", unit->preset->settings);
    return apply(settings, unit, &named, error);
}

/* A key of another family is an error if named, and forgotten if inherited. */
static bool drop_unused_keys(struct mfmasim_unit *unit, uint64_t named, struct message *error)
{
    for (int i = 0; i < KEYS; i++) {
        if (key_applies(&keys[i], unit->family))
            continue;
        if ((named >> i) & 1)
            return fail(error, "family %s has no key %s", family_names[unit->family], keys[i].name);
        key_reset(&keys[i], unit);
    }
    return true;
}

static bool is_named(const struct format *format, const char *name)
{
    return strcmp(format->name, name) == 0;
}

static bool check_formats(const struct mfmasim_unit *unit, struct message *error)
{
    const struct format *a = &unit->a, *b = &unit->b, *out = &unit->out;
    const int doubles = is_named(a, "f64") + is_named(b, "f64") + is_named(out, "f64");

    if (unit->family == FAMILY_INTEGER)
        return (is_named(a, "i8") && is_named(b, "i8") && is_named(out, "i32")) ||
               fail(error, "family integer takes a=i8, b=i8 and out=i32");
    if (a->kind == FORMAT_INTEGER || b->kind == FORMAT_INTEGER)
        return fail(error, "family %s takes floating-point inputs", family_names[unit->family]);
    if (out->kind != FORMAT_IEEE || out->pad_bits)
        return fail(error, "out needs IEEE special values and no ignored bits, unlike %s",
                    out->name);
    if (doubles)
        return (doubles == 3 && unit->family == FAMILY_EXACT && unit->block == 1) ||
               fail(error, "f64 goes only with family=exact and block=1, as a, b and out together");
    if (a->frac_bits > WIDEST_INPUT_FRACTION || b->frac_bits > WIDEST_INPUT_FRACTION)
        return fail(error, "a and b have at most %d fraction bits", WIDEST_INPUT_FRACTION);
    return true;
}

static bool check_sizes(const struct mfmasim_unit *unit, struct message *error)
{
    if (unit->family == FAMILY_PAIRWISE && (unit->block & (unit->block - 1)))
        return fail(error, "a pairwise block is a power of two, not %d", unit->block);
    if (unit->block % unit->groups)
        return fail(error, "groups=%d does not divide block=%d", unit->groups, unit->block);
    if (unit->promote != UNSET && unit->promote % unit->block)
        return fail(error, "promote=%d is not a multiple of block=%d", unit->promote, unit->block);
    if (unit->family == FAMILY_PAIRWISE && unit->round == ROUND_SR)
        return fail(error, "family pairwise rounds many times in a block, and so has no round=sr");
    if (unit->out_bits > unit->out.frac_bits)
        return fail(error, "out_bits=%d is more than the %d fraction bits of %s", unit->out_bits,
                    unit->out.frac_bits, unit->out.name);
    return true;
}

static bool fits_f16(const struct format *format)
{
    return format->frac_bits <= f16_format.frac_bits &&
           format_max_exp(format) <= format_max_exp(&f16_format) &&
           format_min_lsb(format) >= format_min_lsb(&f16_format);
}

static bool check_operand_keys(const struct mfmasim_unit *unit, struct message *error)
{
    if (unit->widen && !(fits_f16(&unit->a) && fits_f16(&unit->b)))
        return fail(error, "widen=1 needs an a and a b whose values all fit f16");
    if (unit->order == ORDER_PAIRS && PAIRS_SPAN % unit->block)
        return fail(error, "order=pairs needs a block that divides %d", PAIRS_SPAN);
    if (!unit_is_scaled(unit))
        return true;
    if (unit->scale_block % unit->block)
        return fail(error, "scale_block=%d is not a multiple of block=%d", unit->scale_block,
                    unit->block);
    if (unit->order == ORDER_PAIRS && unit->scale_block % PAIRS_SPAN)
        return fail(error, "with order=pairs, scale_block is a multiple of %d", PAIRS_SPAN);
    return unit->family != FAMILY_FIXED || (unit->acc_msb != UNSET && unit->acc_lsb != UNSET) ||
           fail(error, "scaled products have no bounds, so family fixed needs acc_msb and acc_lsb");
}

struct mfmasim_unit unit_inner(const struct mfmasim_unit *unit)
{
    struct mfmasim_unit inner = *unit;

    if (unit->acc != UNSET)
        inner.out = key_format(unit->acc);
    inner.acc = UNSET;
    inner.promote = UNSET;
    return inner;
}

struct mfmasim_unit unit_promoter(const struct mfmasim_unit *unit)
{
    struct mfmasim_unit promoter = *unit;

    promoter.round = unit->promote_round;
    promoter.out_bits = promoter.acc = UNSET;
    promoter.flush = promoter.saturate = 0;
    return promoter;
}

/* The largest number is its significand times 2^(max_exp - frac_bits). */
static uint64_t largest_significand(const struct format *format)
{
    return (format->largest & format->fraction_mask) >> format->pad_bits |
           FORMAT_BIT(format->frac_bits);
}

struct bit_span unit_register(const struct mfmasim_unit *unit)
{
    const struct format *a = &unit->a, *b = &unit->b;
    const int above_products = 64 -
                               __builtin_clzll(largest_significand(a) * largest_significand(b)) +
                               format_max_exp(a) - a->frac_bits + format_max_exp(b) - b->frac_bits;

    return (struct bit_span){
        unit->acc_msb == UNSET ? above_products + KULISCH_CARRIES : unit->acc_msb,
        unit->acc_lsb == UNSET ? format_min_lsb(a) + format_min_lsb(b) : unit->acc_lsb};
}

static bool check_register(const struct mfmasim_unit *unit, struct message *error)
{
    const struct bit_span span = unit_register(unit);

    return (span.msb > span.lsb && span.msb - span.lsb < WIDEST_REGISTER) ||
           fail(error, "a register from acc_msb=%d down to acc_lsb=%d must have 2 to %d bits",
                span.msb, span.lsb, WIDEST_REGISTER);
}

/* The blocks of a unit with `acc` are held to the limits of that format. */
static bool check_unit(const struct mfmasim_unit *unit, struct message *error)
{
    struct mfmasim_unit inner = unit_inner(unit);

    inner.promote = unit->promote;
    return check_formats(unit, error) &&
           (check_formats(&inner, error) || fail_at(error, "with acc as out, ")) &&
           check_sizes(&inner, error) && check_operand_keys(unit, error) &&
           (unit->family != FAMILY_FIXED || check_register(unit, error));
}

static void write_name(struct mfmasim_unit *unit, const struct mfmasim_unit *preset)
{
    snprintf(unit->name, sizeof unit->name, "%s", unit->preset->name);
    for (int i = 0; i < KEYS; i++) {
        const struct key *key = &keys[i];
        char value[KEY_TEXT_SIZE], usual[KEY_TEXT_SIZE];

        if (key_applies(key, unit->family) &&
            strcmp(key_text(key, unit, value), key_text(key, preset, usual)) != 0)
            append_text(unit->name, sizeof unit->name, ",%s=%s", key->name, value);
    }
}

bool unit_parse(const char *name, struct mfmasim_unit *unit, struct message *error)
{
    const size_t length = strlen(name);
    char text[LONGEST_NAME + 1], *settings = text;
    struct mfmasim_unit preset;
    uint64_t named = 0;

    if (length > LONGEST_NAME)
        return fail(error, "a unit's name has at most %d characters", LONGEST_NAME);
    copy_lower(text, sizeof text, name);
    if (!load_preset(next_part(&settings, ','), &preset, error))
        return false;

    *unit = preset;
    if (!apply(settings, unit, &named, error) || !drop_unused_keys(unit, named, error) ||
        !check_unit(unit, error))
        return fail_at(error, "illegal variation '%s': ", name);
    write_name(unit, &preset);
    return true;
}

bool unit_rename(struct mfmasim_unit *unit, struct message *error)
{
    struct mfmasim_unit preset;

    if (!load_preset(unit->preset->name, &preset, error) || !drop_unused_keys(unit, 0, error) ||
        !check_unit(unit, error))
        return false;
    write_name(unit, &preset);
    return true;
}

bool unit_is_preset(const struct mfmasim_unit *unit)
{
    return strcmp(unit->name, unit->preset->name) == 0;
}

bool unit_same_formats(const struct mfmasim_unit *x, const struct mfmasim_unit *y)
{
    return format_same(&x->a, &y->a) && format_same(&x->b, &y->b) && format_same(&x->out, &y->out);
}
