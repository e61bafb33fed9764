#include "explore/sweep/label.h"

#include <string.h>

static bool is_varied(const struct space *space, const struct key *key)
{
    for (size_t i = 0; i < space->axes; i++) {
        if (space->axis[i].key == key)
            return true;
    }
    return false;
}

/* Whether another of the user's points has the key with another value; for NULL, another preset. */
static bool differs(const struct space *space, const struct mfmasim_unit *unit,
                    const struct key *key)
{
    char own[KEY_TEXT_SIZE], other[KEY_TEXT_SIZE];

    for (const struct point *rival = space->point; rival < space->point + space->points; rival++) {
        if (rival->added || (key && !key_applies(key, rival->unit.family)))
            continue;
        if (key ? strcmp(key_text(key, unit, own), key_text(key, &rival->unit, other)) != 0
                : rival->unit.preset != unit->preset)
            return true;
    }
    return false;
}

static void add(struct phrase *label, const char *separator, const char *text)
{
    if (*text)
        append_text(label->text, sizeof label->text, "%s%s", *label->text ? separator : "", text);
}

/* What tells the point's unit from the others that the user named. */
static struct phrase unit_label(const struct space *space, const struct mfmasim_unit *unit)
{
    struct phrase label = {""};
    struct mfmasim_unit preset;
    struct message unused;
    char own[KEY_TEXT_SIZE], usual[KEY_TEXT_SIZE];

    if (space->units.count == 1)
        return label;
    if (differs(space, unit, NULL))
        add(&label, "", unit->preset->name);
    unit_parse(unit->preset->name, &preset, &unused);
    for (const struct key *key = keys; key < keys + KEYS; key++) {
        if (key_applies(key, unit->family) && !is_varied(space, key) &&
            strcmp(key_text(key, unit, own), key_text(key, &preset, usual)) != 0 &&
            differs(space, unit, key))
            add(&label, ",", phrase_of("%s=%s", key->name, own).text);
    }
    return label;
}

static struct phrase compose(const struct space *space, const struct point *point,
                             const struct axis *omitted, bool brief)
{
    if (point->title || (point->gpu && !omitted))
        return phrase_of("%s", point->title ? point->title : point->gpu->name);

    struct phrase label = unit_label(space, &point->unit);

    for (const struct axis *axis = space->axis; axis < space->axis + space->axes; axis++) {
        const struct phrase value = axis_value(axis, point);

        if (axis == omitted || !*value.text)
            continue;
        if (brief)
            add(&label, " ", value.text + (strncmp(value.text, "ieee-", 5) ? 0 : 5));
        else
            add(&label, ",", phrase_of("%s=%s", axis->name, value.text).text);
    }
    return *label.text ? label : phrase_of("%s", point->unit.preset->name);
}

struct phrase label_of(const struct space *space, size_t point, const struct axis *omitted)
{
    return compose(space, &space->point[point], omitted, false);
}

struct phrase label_brief(const struct space *space, size_t point)
{
    return compose(space, &space->point[point], NULL, true);
}
