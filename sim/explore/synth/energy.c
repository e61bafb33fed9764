/* A cell pays for its own inside, and for charging the capacitance of its input pins. So the clock
 * and the operands are paid for by the stages that take them. */
#include "explore/synth/energy.h"

#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/memory.h"
#include "explore/synth/netlist.h"
#include "explore/synth/power.h"

enum { PROBES_IN_A_STATEMENT = 64 };

struct pin {
    const char *cell_name, *name;
    const json_t *cell;
    size_t net; /* numbered in the order in which the pins first meet them */
};

struct wiring {
    struct pin *pin;
    size_t pins, capacity, nets;
};

/* A pin that is tied to a constant never switches, and is left out. */
static struct wiring wiring_of(json_t *module)
{
    struct wiring wiring = {0};
    json_t *numbers = json_object(), *cell, *bits;
    const char *cell_name, *name;

    json_object_foreach (json_object_get(module, "cells"), cell_name, cell) {
        json_object_foreach (json_object_get(cell, "connections"), name, bits) {
            char key[32];

            if (!json_is_integer(json_array_get(bits, 0)))
                continue;
            snprintf(key, sizeof key, "%lld", json_integer_value(json_array_get(bits, 0)));
            if (!json_object_get(numbers, key))
                json_object_set_new(numbers, key, json_integer((json_int_t)wiring.nets++));
            wiring.pin = reserve(wiring.pin, &wiring.capacity, wiring.pins + 1, sizeof *wiring.pin);
            wiring.pin[wiring.pins++] = (struct pin){
                cell_name, name, cell, (size_t)json_integer_value(json_object_get(numbers, key))};
        }
    }
    json_decref(numbers);
    return wiring;
}

char *energy_probes(json_t *module)
{
    const struct wiring wiring = wiring_of(module);
    struct text_stream text;
    FILE *file = text_begin(&text);

    for (size_t i = 0, net = 0; i < wiring.pins; i++) {
        const struct pin *pin = &wiring.pin[i];

        if (pin->net != net)
            continue;
        fputs(net % PROBES_IN_A_STATEMENT ? ", " : "$fwrite(nets, \"%b\", {", file);
        fprintf(file, "dut.\\%s .\\%s ", pin->cell_name, pin->name);
        if (++net % PROBES_IN_A_STATEMENT == 0 || net == wiring.nets)
            fputs("});\n", file);
    }
    free(wiring.pin);
    return text_end(&text);
}

/* N clocks give 2N lines, which show N falling edges but only N - 1 rising ones. Counting from the
 * last line back to the first stands in for the missing one. */
static bool count_toggles(const char *path, size_t nets, double *toggles, struct message *error)
{
    char *first = NULL, *before = allocate(nets + 1, 1);
    struct lines lines;
    bool ok = lines_open(&lines, path, error);

    for (const char *line; ok && (line = lines_next(&lines, error));) {
        ok = (strlen(line) == nets && strspn(line, "01") == nets) ||
             fail(error, "the simulation left some nets of the netlist unknown");
        for (size_t net = 0; ok && net < nets; net++) {
            toggles[net] += first && line[net] != before[net];
            before[net] = line[net];
        }
        first = first || !ok ? first : text_of("%s", line);
    }
    for (size_t net = 0; first && net < nets; net++)
        toggles[net] += first[net] != before[net];
    ok = ok && !lines.failed;
    lines_close(&lines);
    free(first);
    free(before);
    return ok;
}

static const json_t *group_of(const struct power *power, const struct pin *pin)
{
    return power_pin(power, json_string_value(json_object_get(pin->cell, "type")), pin->name);
}

static void weigh(const struct wiring *wiring, const struct power *power, const double *toggles,
                  double *energy)
{
    double *load = allocate(wiring->nets + 1, sizeof *load);

    for (size_t i = 0; i < wiring->pins; i++)
        load[wiring->pin[i].net] += power_capacitance(power, group_of(power, &wiring->pin[i]));
    for (size_t i = 0; i < wiring->pins; i++) {
        const struct pin *pin = &wiring->pin[i];
        const json_t *group = group_of(power, pin);
        const double charging = power_capacitance(power, group) * power->volts * power->volts / 2;

        energy[json_integer_value(json_object_get(pin->cell, "stage"))] +=
            toggles[pin->net] * (charging + power_internal(power, group, load[pin->net]));
    }
    free(load);
}

bool energy_add_up(json_t *module, const struct liberty *liberty, const char *path,
                   double energy[MAX_STAGES + 1], struct message *error)
{
    const struct wiring wiring = wiring_of(module);
    double *toggles = allocate(wiring.nets + 1, sizeof *toggles);
    struct power power = {0};
    const bool ok = power_read(&power, liberty, error) &&
                    netlist_place_cells(module, liberty, error) &&
                    count_toggles(path, wiring.nets, toggles, error);

    if (ok)
        weigh(&wiring, &power, toggles, energy);
    power_free(&power);
    free(toggles);
    free(wiring.pin);
    return ok;
}
