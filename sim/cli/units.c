#include "arith/dot.h"
#include "cli/command.h"
#include "engines/verilator/dot_rtl.h"
#include "tables/unit.h"

/* No hardware has a variation, so its results rest on the rules alone. */
static const char *evidence_of(const struct mfmasim_unit *unit)
{
    return evidence_names[unit_is_preset(unit) ? unit->preset->evidence : EVIDENCE_SPEC];
}

static json_t *key_json(const struct key *key, const struct mfmasim_unit *unit)
{
    char text[KEY_TEXT_SIZE];

    if (key->type == KEY_FORMAT || key->type == KEY_CHOICE)
        return json_string(key_text(key, unit, text));
    return key_number(key, unit) == UNSET ? json_null() : json_integer(key_number(key, unit));
}

static json_t *unit_json(const struct mfmasim_unit *unit)
{
    const struct rtl_parameters rtl = rtl_parameters_of(unit);
    json_t *parameters = json_object(), *rtl_parameters = json_object(), *stages = json_array();
    struct layout layout;

    dot_layout(unit, NULL, &layout);
    for (int i = 0; i < KEYS; i++) {
        if (key_applies(&keys[i], unit->family))
            json_object_set_new(parameters, keys[i].name, key_json(&keys[i], unit));
    }
    for (int i = 0; i < RTL_PARAMETERS; i++)
        json_object_set_new(rtl_parameters, rtl.item[i].name, json_integer(rtl.item[i].value));
    for (int i = 0; i < layout.stages; i++)
        json_array_append_new(stages, json_string(layout.stage[i].name));
    return json_pack("{ss ss ss si so so so}", "unit", unit->name, "vendor",
                     unit->preset->vendor == VENDOR_AMD ? "amd" : "nvidia", "evidence",
                     evidence_of(unit), "latency", layout.stages, "stages", stages, "parameters",
                     parameters, "rtl_parameters", rtl_parameters);
}

static void print_unit(const struct mfmasim_unit *unit)
{
    struct layout layout;
    char text[KEY_TEXT_SIZE];

    dot_layout(unit, NULL, &layout);
    printf("%-12s %s\n", "unit", unit->name);
    for (int i = 0; i < KEYS; i++) {
        if (key_applies(&keys[i], unit->family))
            printf("%-12s %s\n", keys[i].name, key_text(&keys[i], unit, text));
    }
    printf("%-12s %d clocks, by our design:", "latency", layout.stages);
    for (int i = 0; i < layout.stages; i++)
        printf(" %s", layout.stage[i].name);
    printf("\n%-12s %s\n", "evidence", evidence_of(unit));
}

static void list_presets(bool as_json)
{
    json_t *list = json_array();
    struct mfmasim_unit unit;
    struct message error;

    if (!as_json)
        puts("unit               family    a     b     out  block  latency  evidence");
    for (size_t i = 0; preset_at(i) && unit_parse(preset_at(i)->name, &unit, &error); i++) {
        if (as_json)
            json_array_append_new(list, unit_json(&unit));
        else
            printf("%-18s %-9s %-5s %-5s %-4s %5d %8d  %s\n", unit.name, family_names[unit.family],
                   unit.a.name, unit.b.name, unit.out.name, unit.block, dot_latency(&unit),
                   evidence_of(&unit));
    }
    if (as_json)
        json_print(json_pack("{sO}", "units", list));
    json_decref(list);
}

static int run(struct call *call, struct message *error)
{
    int as_json = 0, status = STATUS_OK;
    struct poptOption options[] = {FLAG_OPTION("json", &as_json, "report as JSON"), POPT_TABLEEND};
    struct mfmasim_unit unit;

    command_parse(call, options, 0, 1);
    if (call->arguments.count == 0)
        list_presets(as_json);
    else if (!unit_parse(call->arguments.item[0], &unit, error))
        status = STATUS_ERROR;
    else if (as_json)
        json_print(unit_json(&unit));
    else
        print_unit(&unit);
    return status;
}

const struct command units_command = {
    "units", "list the units, or show one's parameters, latency and evidence", "[UNIT]",
    "mi300x.f16,align_bits=30", run};
