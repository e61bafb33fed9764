/* Each distinct module is mapped once, and its cost multiplied by its instances. A module with the
 * parameter Copies is that many equal slices side by side, and only one slice is mapped. */
#include "explore/synth/core.h"

#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/memory.h"
#include "explore/synth/parts.h"

/* For standard cells the memory is counted in bits. On an FPGA it is mapped with its user. */
static const char memory[] = "mfma_ram", dot_unit[] = "mfma_bank_unit";
static const char *const apart[] = {
    memory, dot_unit, "mfma_registers", "mfma_register_banks", "mfma_router", "mfma_doubled_router",
    NULL};

struct walk {
    struct toolbox toolbox;
    const struct core_choice *core;
    json_t *parts; /* by name */
    double seconds;
};

static json_t *binary(uint32_t value)
{
    char digits[32];

    for (size_t i = 0; i < sizeof digits; i++)
        digits[i] = (char)('0' + (value >> (sizeof digits - 1 - i) & 1));
    return json_stringn(digits, sizeof digits);
}

static json_int_t parameter(const json_t *parameters, const char *name, json_int_t otherwise)
{
    const char *digits = json_string_value(json_object_get(parameters, name));

    return digits ? strtoll(digits, NULL, 2) : otherwise;
}

static void add_cost(json_t *sum, json_t *cost, json_int_t count)
{
    const char *key;
    json_t *value;

    json_object_foreach (cost, key, value) {
        const json_t *old = json_object_get(sum, key);

        json_object_set_new(
            sum, key,
            json_is_real(value)
                ? json_real(json_real_value(old) + json_real_value(value) * (double)count)
                : json_integer(json_integer_value(old) + json_integer_value(value) * count));
    }
}

static json_t *part_named(struct walk *walk, const char *name)
{
    if (!json_object_get(walk->parts, name))
        json_object_set_new(walk->parts, name, json_pack("{ss}", "name", name));
    return json_object_get(walk->parts, name);
}

/* The row of the report that a module goes to, if its parent's goes to `outer`. */
static json_t *part_of(struct walk *walk, const char *module, const json_t *parameters,
                       json_int_t count, json_t *outer)
{
    if (strcmp(module, "mfma_registers") == 0)
        return part_named(walk, "register file");
    if (strcmp(module, "mfma_router") == 0 || strcmp(module, "mfma_doubled_router") == 0)
        return part_named(walk, "router");
    if (strcmp(module, dot_unit) != 0)
        return outer;

    json_t *part =
        part_named(walk, phrase_of("bank %d", (int)parameter(parameters, "Bank", 0)).text);

    json_object_set_new(
        part, "formats",
        core_format_names(walk->core, (uint32_t)parameter(parameters, "Formats", -1)));
    json_object_set_new(part, "dot_units", json_integer(count));
    return part;
}

static bool price(struct walk *walk, const char *module, json_t *parameters, json_int_t count,
                  json_t *outer, struct message *error)
{
    json_t *part = part_of(walk, module, parameters, count, outer);

    if (strcmp(module, memory) == 0) {
        json_t *bits =
            json_pack("{sI}", "memory_bits",
                      parameter(parameters, "Width", 0) << parameter(parameters, "AtBits", 0));

        add_cost(part, bits, count);
        json_decref(bits);
        return true;
    }
    if (json_object_get(parameters, "Copies")) {
        count *= parameter(parameters, "Copies", 1);
        json_object_set_new(parameters, "Copies", binary(1));
    }
    console_progress(-1, "synthesizing %s", module);

    json_t *entry = part_map(&walk->toolbox, module, parameters,
                             apart + (walk->toolbox.target != TARGET_ASIC), error);
    const json_t *instances = json_object_get(entry, "instances");
    bool ok = entry;

    add_cost(part, json_object_get(entry, "cost"), count);
    walk->seconds += json_number_value(json_object_get(entry, "seconds"));
    for (size_t i = 0; ok && i < json_array_size(instances); i++) {
        const json_t *instance = json_array_get(instances, i);

        ok = price(walk, json_string_value(json_object_get(instance, "module")),
                   json_object_get(instance, "parameters"),
                   count * json_integer_value(json_object_get(instance, "count")), part, error);
    }
    json_decref(entry);
    return ok;
}

static int by_name(const void *x, const void *y)
{
    return strverscmp(*(char *const *)x, *(char *const *)y);
}

static json_t *summary_of(struct walk *walk)
{
    json_t *summary = json_object(), *list = json_array(), *part;
    struct strings names = {0};
    const char *name;

    json_object_foreach (walk->parts, name, part)
        strings_add(&names, "%s", name);
    if (names.item)
        qsort(names.item, names.count, sizeof *names.item, by_name);
    for (size_t i = 0; names.item && i < names.count; i++) {
        json_t *cost = json_copy(part = json_object_get(walk->parts, names.item[i]));

        json_object_del(cost, "name");
        json_object_del(cost, "formats");
        json_object_del(cost, "dot_units");
        add_cost(summary, cost, 1);
        json_decref(cost);
        json_array_append(list, part);
    }
    strings_free(&names);
    json_object_set_new(summary, "cpu_seconds", json_real(walk->seconds));
    json_object_set_new(summary, "parts", list);
    return summary;
}

json_t *core_synthesize(const struct flow *flow, const struct core_choice *core,
                        const char *rtl_folder, struct message *error)
{
    const struct toolbox *tools = flow_toolbox(flow);
    struct walk walk = {{.target = tools->target, .liberty = tools->liberty}, core, json_object()};
    json_t *parameters =
        json_pack("{so so so}", "Arch", binary((uint32_t)core->isa.arch->number), "Formats",
                  binary(core->rtl_formats), "GateClocks", binary(tools->target == TARGET_ASIC));
    const bool ok =
        sources_add(&walk.toolbox.sources, rtl_folder, "files.f", error) &&
        sources_add(&walk.toolbox.sources, rtl_folder, "core/files.f", error) &&
        tools_check_names(&walk.toolbox.sources.names, error) &&
        price(&walk, "mfma_core_axi", parameters, 1, part_named(&walk, "the rest"), error);
    json_t *summary = ok ? summary_of(&walk) : NULL;

    console_clear();
    json_decref(parameters);
    json_decref(walk.parts);
    sources_free(&walk.toolbox.sources);
    return summary;
}
