/* The keys that make a unit: which families use each, and what it may hold. */
#ifndef TABLES_KEY_H
#define TABLES_KEY_H

#include "tables/format.h"
#include "tables/names.h"

/* The values of these enums are those of the RTL's parameters. */
enum family {
    FAMILY_EXACT,
    FAMILY_PAIRWISE,
    FAMILY_LATE,
    FAMILY_FUSED,
    FAMILY_INTEGER,
    FAMILY_FIXED,
    FAMILIES
};
enum rounding { ROUND_RNE, ROUND_RNA, ROUND_RZ, ROUND_RD, ROUND_RU, ROUND_RO, ROUNDINGS };
enum { ROUND_SR = ROUNDINGS }; /* stochastic: for a final rounding alone */
enum nan_pattern { NAN_AMD, NAN_NVIDIA, NAN_IEEE };
enum grouping { GROUP_BY_STRIDE, GROUP_BY_RUN };
enum order { ORDER_RISING, ORDER_PAIRS };

extern const char *const family_names[FAMILIES];
extern const char *const rounding_names[ROUNDINGS + 1];

enum {
    MAX_BLOCK = 64,
    LONGEST_PROMOTION = 1 << 20,
    LONGEST_SCALE_BLOCK = 1 << 20,
    PAIRS_SPAN = 32, /* the products among which order=pairs reorders */
    UNIT_NAME_SIZE = 544,
    UNSET = -1024, /* `none`: lower than any exponent that a floor could raise */
};

/* The keys of docs/arithmetic.md. Those that the family does not use hold their defaults. */
struct mfmasim_unit {
    char name[UNIT_NAME_SIZE];
    const struct preset *preset;
    struct format a, b, out;
    int family, block, saturate;
    int round, out_bits, flush, nan, ieee;
    int align_bits, align_round, exp_floor;
    int groups, group_by, merge_bits, sum_bits, c_bits, norm_bits, merge_round, c_cutoff;
    int acc; /* 256 * exponent bits + fraction bits */
    int promote, promote_round, acc_msb, acc_lsb, acc_clamp;
    int random_bits, seed;
    int scale_block, widen, order;
};

/* All but KEY_FORMAT are held as an int. */
enum key_type {
    KEY_FORMAT,
    KEY_CHOICE,
    KEY_NUMBER,
    KEY_OPTIONAL_NUMBER,
    KEY_OPTIONAL_FORMAT, /* an IEEE one */
    KEY_WORD,            /* any 32 bits, written as an unsigned number */
};

struct key {
    const char *name;
    size_t offset;     /* of its field in the unit */
    unsigned families; /* a bit for each family that uses it */
    enum key_type type;
    int min, max;
    int fallback;               /* its value where a preset is silent */
    const char *const *choices; /* the names of min..max */
};

enum { KEYS = 33, KEY_TEXT_SIZE = 16 };

extern const struct key keys[KEYS];

#define KEY_FIELD(name) offsetof(struct mfmasim_unit, name)

static inline bool key_applies(const struct key *key, int family)
{
    return (key->families >> family) & 1;
}

const struct key *key_find(const char *name, struct message *error);

bool key_set(const struct key *key, const char *value, struct mfmasim_unit *unit,
             struct message *error);

/* Gives the key its fallback; a format's is f32. */
void key_reset(const struct key *key, struct mfmasim_unit *unit);

/* Whether every key but the formats either has its fallback or is among these fields. Code that
 * handles only some units asks this, so that it declines a key that is newer than itself. */
bool keys_are_among(const struct mfmasim_unit *unit, const size_t *fields, size_t count);

/* The field of any key but a format. */
int key_number(const struct key *key, const struct mfmasim_unit *unit);

/* The format that a KEY_OPTIONAL_FORMAT holds. */
struct format key_format(int value);

/* The value as a variation would spell it; returns `text`. */
const char *key_text(const struct key *key, const struct mfmasim_unit *unit,
                     char text[KEY_TEXT_SIZE]);

#endif
