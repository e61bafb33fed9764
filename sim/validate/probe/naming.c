#include "validate/probe/naming.h"

#include <limits.h>
#include <string.h>

#include "tables/unit.h"
#include "validate/probe/dial.h"

/* Whether `other` is right wherever `unit` is. */
static bool does_as_well(const struct ledger *ledger, const struct mfmasim_unit *unit,
                         const struct mfmasim_unit *other)
{
    for (size_t i = 0; (i = ledger_find_miss(ledger, other, i)) < ledger->answered; i++) {
        if (ledger_agrees(ledger, unit, &ledger->rows[i]))
            return false;
    }
    return true;
}

static bool differs(int key, const struct mfmasim_unit *unit, const struct mfmasim_unit *preset)
{
    char value[KEY_TEXT_SIZE], usual[KEY_TEXT_SIZE];

    return key_applies(&keys[key], unit->family) &&
           strcmp(key_text(&keys[key], unit, value), key_text(&keys[key], preset, usual)) != 0;
}

/* What has been learnt about giving one key another value, since presets share most values. */
struct verdicts {
    struct verdict {
        int key, value;
        bool harmless;
    } known[KEYS * KEYS];
    size_t count;
};

static bool is_harmless(const struct ledger *ledger, const struct mfmasim_unit *unit, int key,
                        const struct mfmasim_unit *preset, struct verdicts *verdicts)
{
    struct verdict verdict = {key, key_number(&keys[key], preset), false};
    struct mfmasim_unit changed = *unit;

    for (size_t i = 0; i < verdicts->count; i++) {
        if (verdicts->known[i].key == key && verdicts->known[i].value == verdict.value)
            return verdicts->known[i].harmless;
    }
    verdict.harmless = dial_copy(&changed, key, preset) && does_as_well(ledger, unit, &changed);
    if (verdicts->count < sizeof verdicts->known / sizeof *verdicts->known)
        verdicts->known[verdicts->count++] = verdict;
    return verdict.harmless;
}

/* Another family makes a name harder to read than any other key does. */
static int cost_of(int key)
{
    return key == DIAL(family) ? 3 : 2;
}

/* Writes the unit as a variation of the preset, and returns the cost of its keys. Gives up with
 * INT_MAX if that cannot be less than `bound`. */
static int vary(const struct ledger *ledger, const struct mfmasim_unit *unit,
                const struct mfmasim_unit *preset, int bound, struct verdicts *verdicts,
                struct mfmasim_unit *variation)
{
    bool spare[KEYS] = {false};
    int cost = 0;

    for (int i = 0; i < KEYS; i++) {
        if (differs(i, unit, preset)) {
            spare[i] = keys[i].type != KEY_FORMAT && is_harmless(ledger, unit, i, preset, verdicts);
            cost += spare[i] ? 0 : cost_of(i);
        }
    }
    *variation = *unit;
    variation->preset = preset->preset;
    if (cost >= bound)
        return INT_MAX;

    cost = 0;
    for (int i = 0; i < KEYS; i++) {
        struct mfmasim_unit changed = *variation;

        if (spare[i] && dial_copy(&changed, i, preset) && does_as_well(ledger, unit, &changed))
            *variation = changed;
        cost += differs(i, variation, preset) ? cost_of(i) : 0;
    }
    return cost;
}

struct naming {
    struct mfmasim_unit best;
    int cost;
};

/* Tries the `only` preset, or all if that is NULL. */
static void try_presets(const struct ledger *ledger, const struct mfmasim_unit *unit,
                        const struct preset *only, struct naming *naming)
{
    struct mfmasim_unit preset, variation;
    struct verdicts verdicts = {0};
    struct message never;

    for (size_t i = 0; preset_at(i); i++) {
        unit_parse(preset_at(i)->name, &preset, &never);
        if ((only && preset.preset != only) ||
            (preset.family == FAMILY_INTEGER) != (unit->family == FAMILY_INTEGER))
            continue;

        const int cost = vary(ledger, unit, &preset, naming->cost, &verdicts, &variation);

        if (cost < naming->cost)
            *naming = (struct naming){variation, cost};
    }
}

/* In the late family, a result that is rounded like the join has two spellings: out_bits with
 * round, and norm_bits. Gives those that fit, in that order, and returns how many. */
static size_t spell(const struct ledger *ledger, const struct mfmasim_unit *unit,
                    struct mfmasim_unit spellings[2])
{
    const int bits = min_int(unit->norm_bits, unit_out_bits(unit));
    struct mfmasim_unit by_round = *unit, by_norm = *unit;

    spellings[0] = *unit;
    if (unit->family != FAMILY_LATE)
        return 1;
    dial_set(&by_round, DIAL(out_bits), bits);
    by_round.round = unit->merge_round;
    by_round.norm_bits = keys[DIAL(norm_bits)].max;
    by_norm.out_bits = UNSET;
    by_norm.round = ROUND_RNE;
    by_norm.norm_bits = bits;
    if (!does_as_well(ledger, unit, &by_round) || !does_as_well(ledger, unit, &by_norm))
        return 1;
    spellings[0] = by_round;
    spellings[1] = by_norm;
    return 2;
}

void name_simply(const struct ledger *ledger, const struct preset *preferred,
                 struct mfmasim_unit *unit)
{
    struct naming naming = {*unit, INT_MAX};
    struct mfmasim_unit spellings[2];
    const size_t count = spell(ledger, unit, spellings);

    for (int pass = 0; pass < 2 && naming.cost == INT_MAX; pass++) {
        for (size_t i = 0; i < count; i++)
            try_presets(ledger, &spellings[i], pass ? NULL : preferred, &naming);
    }

    /* One key can become spare once another has gone. */
    spellings[0] = naming.best;
    try_presets(ledger, &spellings[0], spellings[0].preset, &naming);
    *unit = naming.best;
    unit_rename(unit, &(struct message){0});
}
