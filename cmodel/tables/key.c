#include "tables/key.h"

#include <stdio.h>
#include <string.h>

const char *const family_names[FAMILIES] = {"exact", "pairwise", "late",
                                            "fused", "integer",  "fixed"};
const char *const rounding_names[ROUNDINGS + 1] = {"rne", "rna", "rz", "rd", "ru", "ro", "sr"};
static const char *const nan_names[] = {"amd", "nvidia", "ieee"};
static const char *const grouping_names[] = {"stride", "run"};
static const char *const order_names[] = {"rising", "pairs"};

enum {
    ALL = (1 << FAMILIES) - 1,
    FLOATING = ALL & ~(1 << FAMILY_INTEGER),
    LATE = 1 << FAMILY_LATE,
    FUSED = 1 << FAMILY_FUSED,
    FIXED = 1 << FAMILY_FIXED,
    ROUNDED = FLOATING & ~FIXED, /* each block ends in a rounding */
};

#define FIELD(name) #name, KEY_FIELD(name)
#define CHOICE(names, fallback) KEY_CHOICE, 0, sizeof(names) / sizeof *(names)-1, fallback, names
#define MODE(last, fallback) KEY_CHOICE, 0, last, fallback, rounding_names
#define NUMBER(min, max, fallback) KEY_NUMBER, min, max, fallback, NULL
#define OPTIONAL(min, max) KEY_OPTIONAL_NUMBER, min, max, UNSET, NULL

/* clang-format off */
const struct key keys[] = {
    {FIELD(family),        ALL,                  CHOICE(family_names, FAMILY_EXACT)},
    {FIELD(a),             ALL,                  .type = KEY_FORMAT},
    {FIELD(b),             ALL,                  .type = KEY_FORMAT},
    {FIELD(out),           ALL,                  .type = KEY_FORMAT},
    {FIELD(block),         ALL,                  NUMBER(1, MAX_BLOCK, 1)},
    {FIELD(groups),        LATE,                 NUMBER(1, MAX_BLOCK, 1)},
    {FIELD(group_by),      LATE,                 CHOICE(grouping_names, GROUP_BY_STRIDE)},
    {FIELD(align_bits),    LATE | FUSED,         NUMBER(1, 56, 24)},
    {FIELD(align_round),   LATE | FUSED | FIXED, MODE(ROUND_RO, ROUND_RZ)},
    {FIELD(exp_floor),     FUSED,                OPTIONAL(-512, 512)},
    {FIELD(merge_bits),    LATE,                 OPTIONAL(1, 56)},
    {FIELD(sum_bits),      LATE,                 NUMBER(1, 56, 32)},
    {FIELD(c_bits),        LATE,                 NUMBER(1, 56, 24)},
    {FIELD(c_cutoff),      LATE,                 OPTIONAL(0, 255)},
    {FIELD(norm_bits),     LATE,                 NUMBER(1, 56, 31)},
    {FIELD(merge_round),   LATE,                 MODE(ROUND_RO, ROUND_RD)},
    {FIELD(round),         ROUNDED,              MODE(ROUND_SR, ROUND_RNE)},
    {FIELD(out_bits),      ROUNDED,              OPTIONAL(1, 52)},
    {FIELD(flush),         FLOATING,             NUMBER(0, 1, 0)},
    {FIELD(saturate),      ALL & ~FIXED,         NUMBER(0, 1, 0)},
    {FIELD(nan),           FLOATING,             CHOICE(nan_names, NAN_AMD)},
    {FIELD(ieee),          FLOATING,             NUMBER(0, 1, 0)},
    {FIELD(acc),           ROUNDED,              .type = KEY_OPTIONAL_FORMAT, .fallback = UNSET},
    {FIELD(acc_msb),       FIXED,                OPTIONAL(-640, 640)},
    {FIELD(acc_lsb),       FIXED,                OPTIONAL(-640, 640)},
    {FIELD(acc_clamp),     FIXED,                NUMBER(0, 1, 0)},
    {FIELD(promote),       FLOATING,             OPTIONAL(1, LONGEST_PROMOTION)},
    {FIELD(promote_round), FLOATING,             MODE(ROUND_SR, ROUND_RNE)},
    {FIELD(random_bits),   FLOATING,             NUMBER(1, 32, 8)},
    {FIELD(seed),          FLOATING,             .type = KEY_WORD},
    {FIELD(scale_block),   LATE | FUSED | FIXED, OPTIONAL(1, LONGEST_SCALE_BLOCK)},
    {FIELD(widen),         LATE | FUSED,         NUMBER(0, 1, 0)},
    {FIELD(order),         FLOATING,             CHOICE(order_names, ORDER_RISING)},
};
/* clang-format on */

const struct key *key_find(const char *name, struct message *error)
{
    struct suggestion nearest = {.typed = name};

    for (int i = 0; i < KEYS; i++) {
        if (strcmp(name, keys[i].name) == 0)
            return &keys[i];
    }
    for (int i = 0; i < KEYS; i++)
        suggest(&nearest, keys[i].name);
    fail(error, "unknown key '%s'%s", name, nearest.text);
    return NULL;
}

static bool set_number(const struct key *key, const char *value, int *field, struct message *error)
{
    const bool optional = key->type == KEY_OPTIONAL_NUMBER;
    const int64_t most = key->type == KEY_WORD ? (int64_t)UINT32_MAX : key->max;
    int64_t number = UNSET;

    if (!(optional && strcmp(value, "none") == 0) &&
        !integer_parse(value, 10, key->min, most, &number))
        return fail(error, "%s must be from %d to %lld%s, not '%s'", key->name, key->min,
                    (long long)most, optional ? " or none" : "", value);
    *field = (int)number;
    return true;
}

static bool set_format(const struct key *key, const char *value, int *field, struct message *error)
{
    struct format format;

    if (strcmp(value, "none") == 0) {
        *field = UNSET;
        return true;
    }
    if (!format_read(value, &format, error))
        return false;
    if (format.kind != FORMAT_IEEE || format.pad_bits)
        return fail(error, "%s needs IEEE special values and no ignored bits, unlike %s", key->name,
                    format.name);
    *field = format.exp_bits << 8 | format.frac_bits;
    return true;
}

struct format key_format(int value)
{
    struct format format = FORMAT("", FORMAT_IEEE, value >> 8, value & 0xff, 0);

    for (size_t i = 0; format_at(i); i++) {
        if (format_same(format_at(i), &format))
            return *format_at(i);
    }
    snprintf(format.name, sizeof format.name, "ieee-e%dm%d", (uint8_t)(value >> 8), (uint8_t)value);
    return format;
}

bool key_set(const struct key *key, const char *value, struct mfmasim_unit *unit,
             struct message *error)
{
    void *field = (char *)unit + key->offset;

    if (key->type == KEY_FORMAT)
        return format_read(value, field, error);
    if (key->type == KEY_CHOICE)
        return choose(key->name, value, key->choices, key->max + 1, field, error);
    return (key->type == KEY_OPTIONAL_FORMAT ? set_format : set_number)(key, value, field, error);
}

void key_reset(const struct key *key, struct mfmasim_unit *unit)
{
    void *field = (char *)unit + key->offset;

    if (key->type == KEY_FORMAT)
        *(struct format *)field = f32_format;
    else
        *(int *)field = key->fallback;
}

static const void *field_of(const struct key *key, const struct mfmasim_unit *unit)
{
    return (const char *)unit + key->offset;
}

int key_number(const struct key *key, const struct mfmasim_unit *unit)
{
    return *(const int *)field_of(key, unit);
}

const char *key_text(const struct key *key, const struct mfmasim_unit *unit,
                     char text[KEY_TEXT_SIZE])
{
    if (key->type == KEY_FORMAT)
        snprintf(text, KEY_TEXT_SIZE, "%s", ((const struct format *)field_of(key, unit))->name);
    else if (key->type == KEY_CHOICE)
        snprintf(text, KEY_TEXT_SIZE, "%s", key->choices[key_number(key, unit)]);
    else if (key->type == KEY_WORD)
        snprintf(text, KEY_TEXT_SIZE, "%u", (unsigned)key_number(key, unit));
    else if (key_number(key, unit) == UNSET)
        snprintf(text, KEY_TEXT_SIZE, "none");
    else if (key->type == KEY_OPTIONAL_FORMAT)
        snprintf(text, KEY_TEXT_SIZE, "%s", key_format(key_number(key, unit)).name);
    else
        snprintf(text, KEY_TEXT_SIZE, "%d", key_number(key, unit));
    return text;
}

bool keys_are_among(const struct mfmasim_unit *unit, const size_t *fields, size_t count)
{
    for (const struct key *key = keys; key < keys + KEYS; key++) {
        bool known = key->type == KEY_FORMAT || key_number(key, unit) == key->fallback;

        for (size_t i = 0; i < count && !known; i++)
            known = fields[i] == key->offset;
        if (!known)
            return false;
    }
    return true;
}
