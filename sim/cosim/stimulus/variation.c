#include "cosim/stimulus/variation.h"

#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "tables/unit.h"

static struct phrase random_format(struct random *random, bool is_out)
{
    const struct format *named = format_at((size_t)random_between(random, 0, 19));
    const int exp_bits = random_between(random, 2, 8);
    const int widest = random_one_in(random, 2) ? 6 : is_out ? 40 : 23;

    if (named)
        return phrase_of("%s", named->name);
    return phrase_of("ieee-e%dm%d", exp_bits, random_between(random, 1, widest));
}

/* Limits are likelier than the values between them, and small values than large ones. */
static int random_number(struct random *random, const struct key *key)
{
    if (random_one_in(random, 8))
        return random_one_in(random, 2) ? key->min : key->max;

    const int number = random_between(random, key->min, key->max);

    return number / random_between(random, 1, 4);
}

static struct phrase random_value(struct random *random, const struct key *key)
{
    if (key->type == KEY_FORMAT)
        return random_format(random, strcmp(key->name, "out") == 0);
    if (key->type == KEY_CHOICE)
        return phrase_of("%s", key->choices[random_between(random, key->min, key->max)]);
    if (key->max == 1)
        return phrase_of("%d", random_between(random, 0, 1));
    return phrase_of("%d", random_number(random, key));
}

/* Changes keys one at a time, and takes back each change that the parser refuses. */
void variation_generate(uint64_t seed, uint64_t number, struct mfmasim_unit *unit)
{
    struct random random = random_start(seed, FOR_VARIATIONS, number);
    struct message refusal;
    int presets = 0;

    while (preset_at((size_t)presets))
        presets++;
    unit_parse(preset_at((size_t)random_between(&random, 0, presets - 1))->name, unit, &refusal);

    while (strcmp(unit->name, unit->preset->name) == 0) {
        for (int i = 0; i < KEYS; i++) {
            char name[2 * UNIT_NAME_SIZE];
            struct mfmasim_unit changed;

            /* Most presets are fused, so the first key, the family, is drawn again more often. */
            if (random_between(&random, 0, 9) >= (i == 0 ? 8 : 4))
                continue;
            snprintf(name, sizeof name, "%s,%s=%s", unit->name, keys[i].name,
                     random_value(&random, &keys[i]).text);
            if (unit_parse(name, &changed, &refusal))
                *unit = changed;
        }
    }
}
