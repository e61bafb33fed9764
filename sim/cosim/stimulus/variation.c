#include "cosim/stimulus/variation.h"

#include <stdio.h>
#include <string.h>

#include "arith/term.h"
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

/* An end of the register: mostly among the products' exponents, and the lower end low there. */
static int random_place(struct random *random, const struct key *key,
                        const struct mfmasim_unit *unit)
{
    const struct bit_span span = unit_register(unit);
    const int top = min_int(span.msb, format_max_exp(&unit->a) + format_max_exp(&unit->b) + 6);

    if (random_one_in(random, 16))
        return random_number(random, key);
    if (key->offset == KEY_FIELD(acc_msb))
        return random_between(random, span.lsb / 2, top);
    return random_between(random, span.lsb - 2, max_int(top - 1, span.lsb));
}

static struct phrase random_value(struct random *random, const struct key *key,
                                  const struct mfmasim_unit *unit)
{
    if (key->type == KEY_FORMAT || key->type == KEY_OPTIONAL_FORMAT)
        return random_format(random, key->offset >= KEY_FIELD(out));
    if (key->type == KEY_WORD)
        return phrase_of("%u", (unsigned)random_bits(random));
    /* Short runs, which a random case can cross. */
    if (key->offset == KEY_FIELD(promote) || key->offset == KEY_FIELD(scale_block))
        return phrase_of("%d", unit->block * random_between(random, 1, 5));
    if (key->offset == KEY_FIELD(groups) && random_one_in(random, 2)) /* likelier to divide block */
        return phrase_of("%d", 1 << random_between(random, 0, 3));
    if (unit->family == FAMILY_FIXED &&
        (key->offset == KEY_FIELD(acc_msb) || key->offset == KEY_FIELD(acc_lsb)))
        return phrase_of("%d", random_place(random, key, unit));
    if (key->type == KEY_CHOICE && key->max == ROUND_SR && random_one_in(random, 4))
        return phrase_of("%s", rounding_names[ROUND_SR]);
    if (key->type == KEY_CHOICE)
        return phrase_of("%s", key->choices[random_between(random, key->min, key->max)]);
    if (key->max == 1)
        return phrase_of("%d", random_between(random, 0, 1));
    return phrase_of("%d", random_number(random, key));
}

/* How often in ten a key is drawn. Most presets are fused, so the family is drawn more often. The
 * keys that give a floating-point family an inner accumulator leave most variations without. */
static int chance_of(const struct key *key, const struct mfmasim_unit *unit)
{
    if (key->offset == KEY_FIELD(family))
        return 8;
    if (key->offset == KEY_FIELD(order))
        return 2;
    if (unit_has_inner(unit))
        return 6;
    return key->offset == KEY_FIELD(acc) || key->offset == KEY_FIELD(promote) ? 2 : 4;
}

/* Changes keys one at a time, and takes back each change that the parser refuses. */
void variation_generate(uint64_t seed, uint64_t number, struct mfmasim_unit *unit)
{
    struct random random = random_start(seed, FOR_VARIATIONS, number);
    struct message refusal;
    int presets = 0;

    while (preset_listed_at((size_t)presets))
        presets++;
    unit_parse(preset_listed_at((size_t)random_between(&random, 0, presets - 1))->name, unit,
               &refusal);

    while (strcmp(unit->name, unit->preset->name) == 0) {
        for (int i = 0; i < KEYS; i++) {
            char name[2 * UNIT_NAME_SIZE];
            struct mfmasim_unit changed;

            if (random_between(&random, 0, 9) >= chance_of(&keys[i], unit))
                continue;
            snprintf(name, sizeof name, "%s,%s=%s", unit->name, keys[i].name,
                     random_value(&random, &keys[i], unit).text);
            if (unit_parse(name, &changed, &refusal))
                *unit = changed;
        }
    }
}
