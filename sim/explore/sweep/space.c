#include "explore/sweep/space.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arith/trace.h"
#include "base/lines.h"
#include "base/memory.h"
#include "base/number.h"

static bool too_many(struct message *error)
{
    return fail(error, "a sweep has at most %d points; vary fewer keys or values", MOST_CELLS);
}

static bool add_value(struct axis *axis, const char *value, struct message *error)
{
    for (size_t i = 0; i < axis->values.count; i++) {
        if (strcmp(axis->values.item[i], value) == 0)
            return true;
    }
    strings_add(&axis->values, "%s", value);
    return axis->values.count <= MOST_CELLS || too_many(error);
}

int value_stem_length(const char *value)
{
    const char *m = strrchr(value, 'm');

    return m ? (int)(m + 1 - value) : 0;
}

/* LOW..HIGH or LOW..HIGH:STEP. Formats range over their fraction bits, and HIGH may be just that
 * number. */
static bool add_range(struct axis *axis, const char *text, struct message *error)
{
    struct phrase copy = phrase_of("%s", text);
    char *rest = strstr(copy.text, "..");
    int64_t low, high, step = 1;
    bool ok = true;

    *rest = '\0';
    rest += 2;

    const int stem = value_stem_length(copy.text);

    if (strncmp(rest, copy.text, (size_t)stem) == 0)
        rest += stem;
    if (!integer_parse(copy.text + stem, 10, INT32_MIN, INT64_MAX, &low) ||
        !integer_parse(strsep(&rest, ":"), 10, low, UINT32_MAX, &high) ||
        (rest && !integer_parse(rest, 10, 1, UINT32_MAX, &step)))
        return fail(error,
                    "a range is LOW..HIGH or LOW..HIGH:STEP, rising, such as 4..32:4 or "
                    "ieee-e8m7..15, not '%s'",
                    text);
    if ((high - low) / step >= MOST_CELLS)
        return too_many(error);
    for (long long number = low; ok && number <= high; number += step)
        ok = add_value(axis, phrase_of("%.*s%lld", stem, text, number).text, error);
    return ok;
}

static bool read_values(struct axis *axis, char *values, struct message *error)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyz0123456789+-_.:";

    for (const char *value; (value = next_word(&values));) {
        const bool is_range = strstr(value, "..");

        if (strchr(value, '='))
            return fail(error, "each key needs a --vary of its own");
        if (value[strspn(value, plain)] || strlen(value) >= (is_range ? 3U : 1U) * KEY_TEXT_SIZE)
            return fail(error, "'%.40s' is no value of any key", value);
        if (!(is_range ? add_range : add_value)(axis, value, error))
            return false;
    }
    return axis->values.count || fail(error, "%s has no values", axis->name);
}

static bool read_axis(struct space *space, char *text, struct message *error)
{
    char *values = strchr(text, '=');

    if (!values)
        return fail(error, "expected KEY=VALUES, such as align_bits=16..28 or round=rz,rne");
    *values++ = '\0';

    const struct key *key = key_find(trim(text), error);

    if (!key)
        return false;
    for (size_t i = 0; i < space->axes; i++) {
        if (space->axis[i].key == key)
            return fail(error, "%s is varied twice; list all its values at once", key->name);
    }

    struct axis *axis = &space->axis[space->axes++];

    axis->key = key;
    axis->name = key->name;
    return read_values(axis, values, error);
}

bool space_vary(struct space *space, const char *text, struct message *error)
{
    char *lower = text_of("%s", text);
    const bool ok = read_axis(space, copy_lower(lower, strlen(text) + 1, text), error) ||
                    fail_at(error, "--vary %.80s: ", text);

    free(lower);
    return ok;
}

bool space_vary_stages(struct space *space, const char *values, struct message *error)
{
    struct axis *axis = &space->axis[space->axes++];
    char *copy = text_of("%s", values);
    int64_t depth;

    axis->name = "stages";

    bool ok = read_values(axis, copy, error);

    for (size_t i = 0; ok && i < axis->values.count; i++)
        ok = integer_parse(axis->values.item[i], 10, 1, MAX_STAGES, &depth) ||
             fail(error, "a depth is from 1 to %d, not '%s'", MAX_STAGES, axis->values.item[i]);
    free(copy);
    return ok || fail_at(error, "--stages %.80s: ", values);
}

struct phrase axis_value(const struct axis *axis, const struct point *point)
{
    struct phrase value = {""};

    if (!axis->key && point->stages)
        return phrase_of("%d", point->stages);
    if (axis->key && key_applies(axis->key, point->unit.family))
        key_text(axis->key, &point->unit, value.text);
    return value;
}

static int stages_of(const struct space *space, size_t cell)
{
    int64_t stages = 0;

    for (const struct axis *axis = space->axis; axis < space->axis + space->axes; axis++) {
        if (!axis->key)
            integer_parse(axis->values.item[axis_index(axis, cell)], 10, 1, MAX_STAGES, &stages);
    }
    return (int)stages;
}

static struct point point_of(const struct mfmasim_unit *unit, int stages)
{
    struct point point = {.unit = *unit, .stages = stages};
    char value[KEY_TEXT_SIZE];

    for (int i = 0; i < KEYS; i++)
        digest_add_text(&point.design, key_text(&keys[i], unit, value));
    if (unit_is_preset(unit) && !stages)
        point.gpu = unit->preset;
    return point;
}

/* Two presets of one design stay apart if the user named both. */
static int add_point(struct space *space, const struct point *point)
{
    for (size_t i = 0; i < space->points; i++) {
        struct point *known = &space->point[i];
        const bool both_named = known->gpu && point->gpu && known->gpu != point->gpu;

        if (known->design.state == point->design.state && known->stages == point->stages &&
            (point->added || !both_named)) {
            known->gpu = known->gpu ? known->gpu : point->gpu;
            return (int)i;
        }
    }
    space->point = reserve(space->point, &space->capacity, space->points + 1, sizeof *point);
    space->point[space->points] = *point;
    return (int)space->points++;
}

static int add_illegal(struct space *space, const struct message *cause)
{
    for (size_t i = 0; i < space->illegal.count; i++) {
        if (strcmp(space->illegal.item[i], cause->text) == 0)
            return NO_POINT;
    }
    strings_add(&space->illegal, "%s", cause->text);
    return NO_POINT;
}

/* The keys go in the table's order, so the family is settled before those that depend on it. One
 * that the family lacks is passed over; a bit of *used is set for the others. */
static bool vary_unit(const struct space *space, size_t cell, struct mfmasim_unit *unit,
                      uint64_t *used, struct message *error)
{
    struct mfmasim_unit preset;
    char name[UNIT_NAME_SIZE], value[KEY_TEXT_SIZE], usual[KEY_TEXT_SIZE];

    snprintf(name, sizeof name, "%s", unit->preset->name);
    unit_parse(name, &preset, error);
    for (const struct key *key = keys; key < keys + KEYS; key++) {
        if (!key_applies(key, unit->family))
            continue;
        *used |= UINT64_C(1) << (key - keys);
        for (const struct axis *axis = space->axis; axis < space->axis + space->axes; axis++) {
            const char *wanted = axis->values.item[axis_index(axis, cell)];

            if (axis->key == key && !key_set(key, wanted, unit, error))
                return fail_at(error, "illegal variation '%s,%s=%s': ", name, key->name, wanted);
        }
        if (strcmp(key_text(key, unit, value), key_text(key, &preset, usual)) != 0)
            append_text(name, sizeof name, ",%s=%s", key->name, value);
    }
    return unit_parse(name, unit, error);
}

static bool make_cells(struct space *space, size_t units, struct message *error)
{
    space->cells_per_unit = 1;
    for (size_t i = space->axes; i-- > 0 && space->cells_per_unit <= MOST_CELLS;) {
        space->axis[i].stride = space->cells_per_unit;
        space->cells_per_unit *= space->axis[i].values.count;
    }
    space->cells = space->cells_per_unit * units;
    if (space->cells > MOST_CELLS)
        return too_many(error);
    space->cell = allocate(space->cells, sizeof *space->cell);
    return true;
}

bool space_cross(struct space *space, const struct strings *units, struct message *error)
{
    uint64_t used = 0;

    if (!make_cells(space, units->count, error))
        return false;
    for (size_t cell = 0; cell < space->cells; cell++) {
        struct mfmasim_unit unit;

        if (!unit_parse(units->item[cell / space->cells_per_unit], &unit, error))
            return false;
        if (cell % space->cells_per_unit == 0)
            strings_add(&space->units, "%s", unit.name);
        if (vary_unit(space, cell, &unit, &used, error)) {
            const struct point point = point_of(&unit, stages_of(space, cell));

            space->cell[cell] = add_point(space, &point);
        } else {
            space->cell[cell] = add_illegal(space, error);
        }
    }
    if (!space->points)
        return fail_at(error, "no point of the sweep is legal; the last is an ");
    for (size_t i = 0; i < space->axes; i++) {
        if (space->axis[i].key && !(used >> (space->axis[i].key - keys) & 1))
            return fail(error, "no unit of this sweep has the key %s; vary the family too",
                        space->axis[i].key->name);
    }
    return true;
}

static bool is_landmark_of(const struct mfmasim_unit *real, const struct mfmasim_unit *unit)
{
    struct mfmasim_unit preset;
    struct message unused;

    return format_same(&real->a, &unit->a) && format_same(&real->b, &unit->b) &&
           unit_parse(unit->preset->name, &preset, &unused) && format_same(&real->out, &preset.out);
}

void space_add_landmarks(struct space *space)
{
    const size_t asked = space->points;

    for (size_t i = 0; preset_listed_at(i); i++) {
        struct mfmasim_unit real;
        struct message unused;
        bool wanted = false;

        unit_parse(preset_listed_at(i)->name, &real, &unused);
        for (size_t at = 0; at < asked && !wanted; at++)
            wanted = is_landmark_of(&real, &space->point[at].unit);
        if (wanted && real.preset->vendor != VENDOR_IEEE) {
            struct point point = point_of(&real, 0);

            point.added = true;
            add_point(space, &point);
        }
    }
}

void space_free(struct space *space)
{
    for (size_t i = 0; i < space->axes; i++)
        strings_free(&space->axis[i].values);
    strings_free(&space->units);
    strings_free(&space->illegal);
    free(space->cell);
    free(space->point);
}
