#include "tables/key.h"

#include <stdio.h>
#include <string.h>

const char *const family_names[FAMILIES] = {"exact", "pairwise", "late", "fused", "integer"};
const char *const rounding_names[ROUNDINGS] = {"rne", "rna", "rz", "rd", "ru", "ro"};
static const char *const nan_names[] = {"amd", "nvidia", "ieee"};

enum {
    ALL = (1 << FAMILIES) - 1,
    FLOATING = ALL & ~(1 << FAMILY_INTEGER),
    LATE = 1 << FAMILY_LATE,
    FUSED = 1 << FAMILY_FUSED,
};

#define FIELD(name) #name, KEY_FIELD(name)
#define CHOICE(names, fallback) KEY_CHOICE, 0, sizeof(names) / sizeof *(names)-1, fallback, names
#define NUMBER(min, max, fallback) KEY_NUMBER, min, max, fallback, NULL
#define OPTIONAL(min, max) KEY_OPTIONAL_NUMBER, min, max, UNSET, NULL

/* clang-format off */
const struct key keys[] = {
    {FIELD(family),      ALL,          CHOICE(family_names, FAMILY_EXACT)},
    {FIELD(a),           ALL,          .type = KEY_FORMAT},
    {FIELD(b),           ALL,          .type = KEY_FORMAT},
    {FIELD(out),         ALL,          .type = KEY_FORMAT},
    {FIELD(block),       ALL,          NUMBER(1, MAX_BLOCK, 1)},
    {FIELD(groups),      LATE,         NUMBER(1, MAX_BLOCK, 1)},
    {FIELD(align_bits),  LATE | FUSED, NUMBER(1, 56, 24)},
    {FIELD(align_round), LATE | FUSED, CHOICE(rounding_names, ROUND_RZ)},
    {FIELD(exp_floor),   FUSED,        OPTIONAL(-512, 512)},
    {FIELD(sum_bits),    LATE,         NUMBER(1, 56, 32)},
    {FIELD(c_bits),      LATE,         NUMBER(1, 56, 24)},
    {FIELD(c_cutoff),    LATE,         OPTIONAL(0, 255)},
    {FIELD(norm_bits),   LATE,         NUMBER(1, 56, 31)},
    {FIELD(merge_round), LATE,         CHOICE(rounding_names, ROUND_RD)},
    {FIELD(round),       FLOATING,     CHOICE(rounding_names, ROUND_RNE)},
    {FIELD(out_bits),    FLOATING,     OPTIONAL(1, 52)},
    {FIELD(flush),       FLOATING,     NUMBER(0, 1, 0)},
    {FIELD(saturate),    ALL,          NUMBER(0, 1, 0)},
    {FIELD(nan),         FLOATING,     CHOICE(nan_names, NAN_AMD)},
    {FIELD(ieee),        FLOATING,     NUMBER(0, 1, 0)},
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
    int64_t number = UNSET;

    if (!(optional && strcmp(value, "none") == 0) &&
        !integer_parse(value, 10, key->min, key->max, &number))
        return fail(error, "%s must be from %d to %d%s, not '%s'", key->name, key->min, key->max,
                    optional ? " or none" : "", value);
    *field = (int)number;
    return true;
}

bool key_set(const struct key *key, const char *value, struct mfmasim_unit *unit,
             struct message *error)
{
    void *field = (char *)unit + key->offset;

    if (key->type == KEY_FORMAT)
        return format_read(value, field, error);
    if (key->type == KEY_CHOICE)
        return choose(key->name, value, key->choices, key->max + 1, field, error);
    return set_number(key, value, field, error);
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
    else if (key_number(key, unit) == UNSET)
        snprintf(text, KEY_TEXT_SIZE, "none");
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
