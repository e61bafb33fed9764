#include "tables/names.h"

#include <string.h>

/* clang-format off */
static const struct {
    const char *device, *architecture;
} devices[] = {
    {"mi100", "cdna1"},  {"gfx908", "cdna1"},
    {"mi210", "cdna2"},  {"mi250", "cdna2"},  {"mi250x", "cdna2"}, {"gfx90a", "cdna2"},
    {"mi300a", "cdna3"}, {"mi300x", "cdna3"}, {"gfx942", "cdna3"}, {"gfx940", "cdna3"},
    {"gfx941", "cdna3"}, {"mi350x", "cdna4"}, {"mi355x", "cdna4"}, {"gfx950", "cdna4"},
    {"v100", "volta"},   {"a100", "ampere"},  {"l40s", "ada"},
    {"h100", "hopper"},  {"h200", "hopper"},  {"b200", "blackwell"},
};
/* clang-format on */

enum { DEVICES = sizeof devices / sizeof *devices };

const char *architecture_of(const char *device)
{
    for (size_t i = 0; i < DEVICES; i++) {
        if (strcmp(device, devices[i].device) == 0)
            return devices[i].architecture;
    }
    return device;
}

/* Whether `typed` may be a slip for `chip`. With another first letter, number or model letter it is
 * another chip, as b100, mi325x and mi300c are. Only an x may be left out. */
static bool is_same_chip(const char *typed, const char *chip)
{
    static const char digits[] = "0123456789";
    const struct phrase name = phrase_of("%.*s", (int)strcspn(typed, "._"), typed);
    const char *number = name.text + strcspn(name.text, digits),
               *its = chip + strcspn(chip, digits);

    if (!*number || !*its)
        return !*number && !*its;
    return *typed == *chip &&
           (strcmp(number, its) == 0 || strcmp(phrase_of("%sx", number).text, its) == 0);
}

static void suggest_same_chip(struct suggestion *suggestion, const char *chip, const char *ending)
{
    if (is_same_chip(suggestion->typed, chip))
        suggest(suggestion, phrase_of("%s%s", chip, ending).text);
}

void suggest_device(struct suggestion *suggestion, const char *family, const char *ending)
{
    for (size_t i = 0; i < DEVICES; i++) {
        if (strncmp(devices[i].architecture, family, strlen(family)) == 0)
            suggest_same_chip(suggestion, devices[i].device, ending);
    }
}

/* A unit's name, as "hopper" "_sync" ".e4m3". */
struct parts {
    struct phrase chip, kind;
    const char *ending;
};

static struct parts parts_of(const char *name)
{
    const int dot = (int)strcspn(name, "."), chip = (int)strcspn(name, "._");

    return (struct parts){phrase_of("%.*s", chip, name), phrase_of("%.*s", dot - chip, name + chip),
                          name + dot};
}

static const struct preset *find_exactly(const char *name)
{
    for (size_t i = 0; preset_at(i); i++) {
        if (strcmp(name, preset_at(i)->name) == 0)
            return preset_at(i);
    }
    return NULL;
}

static const struct preset *find_parts(const struct parts *typed)
{
    const struct phrase start =
        phrase_of("%s%s", architecture_of(typed->chip.text), typed->kind.text);
    const struct preset *preset = find_exactly(phrase_of("%s%s", start.text, typed->ending).text);

    if (preset || !*typed->ending)
        return preset;

    const char *format = typed->ending + 1;
    const int length = (int)strcspn(format, ".");

    preset = find_exactly(phrase_of("%s.%.*s_%s", start.text, length, format, format).text);
    return preset && preset->by_rule ? preset : NULL;
}

/* Says what the chip has, which is nothing if it is not one of ours. */
static struct message units_of_chip(const char *architecture)
{
    struct message list = {""};
    bool has_pairs = false;

    for (size_t i = 0; preset_at(i); i++) {
        const struct parts parts = parts_of(preset_at(i)->name);
        const bool is_pair = preset_at(i)->by_rule && !parts.kind.text[0];

        if (strcmp(parts.chip.text, architecture) != 0)
            continue;
        has_pairs |= is_pair;
        if (!is_pair)
            append_text(list.text, sizeof list.text, "%s%s", list.text[0] ? ", " : "",
                        preset_at(i)->name);
    }
    if (has_pairs)
        append_text(list.text, sizeof list.text,
                    ", and %s.A_B, also with %s, for any two of e4m3, e5m2, e2m3, e3m2 and e2m1",
                    architecture,
                    find_exactly(phrase_of("%s.e4m3_e4m3.f16", architecture).text) ? ".mx or .f16"
                                                                                   : ".mx");
    return list;
}

/* Whether some chip has a unit that ends like this, so that it is not a slip of the fingers. */
static bool is_known_ending(const char *ending)
{
    for (size_t i = 0; preset_at(i); i++) {
        const char *known = strchr(preset_at(i)->name, '.');

        if (strcmp(known, ending) == 0 ||
            strcmp(phrase_of("%.*s", (int)strcspn(known, "_"), known).text, ending) == 0)
            return true;
    }
    return false;
}

static void explain_unknown(const char *name, const struct parts *typed, struct message *error)
{
    const char *architecture = architecture_of(typed->chip.text);
    const struct message list = units_of_chip(architecture);
    struct suggestion nearest = {.typed = name};

    for (size_t i = 0; preset_at(i); i++) {
        const struct parts parts = parts_of(preset_at(i)->name);
        const char *rest = preset_at(i)->name + strlen(parts.chip.text);

        if (!list.text[0]) {
            suggest_same_chip(&nearest, parts.chip.text, rest);
            suggest_device(&nearest, parts.chip.text, rest);
        } else if (strcmp(parts.chip.text, architecture) == 0) {
            suggest_same_chip(&nearest, typed->chip.text, rest);
        }
    }
    if (list.text[0] && (!nearest.text[0] || is_known_ending(typed->ending)))
        fail(error, "unknown unit '%s': it is not modelled; %s has %s", name, typed->chip.text,
             list.text);
    else
        fail(error, "unknown unit '%s'%s", name,
             nearest.text[0] ? nearest.text : ": it is not modelled; 'mfmasim units' lists them");
}

const struct preset *preset_find(const char *name, struct message *error)
{
    const struct parts typed = parts_of(name);
    const struct preset *preset = find_parts(&typed);

    if (!preset)
        explain_unknown(name, &typed, error);
    return preset;
}
