#include "explore/synth/power.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_NUMBERS = 1024, AXES = 3 };

struct numbers {
    double item[MOST_NUMBERS];
    size_t count;
};

static const char *text_at(const json_t *group, const char *key)
{
    const char *text = json_string_value(json_object_get(group, key));

    return text ? text : "";
}

static const char *argument(const json_t *group, size_t index)
{
    const char *text = json_string_value(json_array_get(json_object_get(group, ""), index));

    return text ? text : "";
}

static const json_t *first_of(const json_t *group, const char *kind)
{
    return json_array_get(json_object_get(group, kind), 0);
}

static const json_t *named(const json_t *group, const char *kind, const char *name)
{
    const json_t *list = json_object_get(group, kind);

    for (size_t i = 0; i < json_array_size(list); i++) {
        if (strcmp(argument(json_array_get(list, i), 0), name) == 0)
            return json_array_get(list, i);
    }
    return NULL;
}

/* Of such as values("1, 2", "3, 4"). */
static void read_numbers(const json_t *attribute, struct numbers *numbers)
{
    numbers->count = 0;
    for (size_t i = 0; i < json_array_size(json_object_get(attribute, "")); i++) {
        char *end;

        for (const char *text = argument(attribute, i); numbers->count < MOST_NUMBERS; text = end) {
            text += strspn(text, ", \t\n\\");
            numbers->item[numbers->count] = strtod(text, &end);
            if (end == text)
                break;
            numbers->count++;
        }
    }
}

/* Linear in the load, also beyond the table's ends. Any other axis stays at its first entry. */
static double look_up(const struct power *power, const json_t *table, double load)
{
    static const char *const indexes[AXES] = {"index_1", "index_2", "index_3"};
    static const char *const variables[AXES] = {"variable_1", "variable_2", "variable_3"};
    const json_t *template = named(power->library, "power_lut_template", argument(table, 0));
    struct numbers values, index;

    read_numbers(first_of(table, "values"), &values);
    for (size_t axis = 0, stride = values.count; axis < AXES; axis++) {
        const json_t *own = first_of(table, indexes[axis]);

        read_numbers(own ? own : first_of(template, indexes[axis]), &index);
        if (index.count == 0 || (stride /= index.count) == 0)
            break;
        if (index.count > 1 &&
            strcmp(text_at(template, variables[axis]), "total_output_net_capacitance") == 0) {
            size_t at = 0;

            while (at + 2 < index.count && load > index.item[at + 1])
                at++;

            const double low = values.item[at * stride], high = values.item[(at + 1) * stride];

            return low +
                   (high - low) * (load - index.item[at]) / (index.item[at + 1] - index.item[at]);
        }
    }
    return values.count ? values.item[0] : 0;
}

double power_internal(const struct power *power, const json_t *pin, double load)
{
    static const char *const edges[] = {"rise_power", "fall_power"};
    const json_t *groups = json_object_get(pin, "internal_power");
    const size_t count = json_array_size(groups);
    double sum = 0;

    for (size_t i = 0; i < 2 * count; i++) {
        const json_t *group = json_array_get(groups, i / 2), *table = first_of(group, edges[i % 2]);

        sum += look_up(power, table ? table : first_of(group, "power"), load / power->pf_per_unit);
    }
    return count ? sum / (double)(2 * count) * power->pj_per_unit : 0;
}

double power_capacitance(const struct power *power, const json_t *pin)
{
    return strtod(text_at(pin, "capacitance"), NULL) * power->pf_per_unit;
}

const json_t *power_pin(const struct power *power, const char *cell, const char *pin)
{
    return json_object_get(json_object_get(power->pins, cell), pin);
}

static json_t *pins_by_cell(const json_t *library)
{
    json_t *cells = json_object(), *cell, *pin;
    size_t i, j;

    json_array_foreach (json_object_get(library, "cell"), i, cell) {
        json_t *pins = json_object();

        json_array_foreach (json_object_get(cell, "pin"), j, pin)
            json_object_set(pins, argument(pin, 0), pin);
        json_object_set_new(cells, argument(cell, 0), pins);
    }
    return cells;
}

bool power_read(struct power *power, const struct liberty *liberty, struct message *error)
{
    power->library = liberty_tree(liberty);
    power->pins = pins_by_cell(power->library);

    const json_t *load = first_of(power->library, "capacitive_load_unit");
    char *suffix;
    const double size = strtod(text_at(power->library, "voltage_unit"), &suffix);
    const double volt = size > 0 ? size * (strcasecmp(suffix, "mV") ? 1 : 1e-3) : 1;

    power->volts = strtod(text_at(power->library, "nom_voltage"), NULL) * volt;
    power->pf_per_unit =
        strtod(argument(load, 0), NULL) * (strcasecmp(argument(load, 1), "ff") ? 1 : 1e-3);
    power->pj_per_unit = power->pf_per_unit * volt * volt;
    return (power->volts > 0 && power->pf_per_unit > 0) ||
           fail(error, "the library %s has no %s, which energy needs", liberty->name,
                power->volts > 0 ? "capacitive_load_unit" : "nom_voltage");
}

void power_free(struct power *power)
{
    json_decref(power->library);
    json_decref(power->pins);
}
