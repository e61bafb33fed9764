#include "arith/dot.h"
#include "cli/command.h"
#include "engines/verilator/dot_rtl.h"
#include "tables/unit.h"

static const char unit_text[] = "unit         {unit}\n"
                                "{*parameters}{@:-12} {.}\n{/}"
                                "latency      {latency} clocks, by our design:{#stages} {.}{/}\n"
                                "evidence     {evidence}{?caveat}; {caveat}{/}\n";

static const char list_text[] =
    "unit                    family    a     b     out  block  latency  evidence\n"
    "{#units}{?listed}{unit:-23} {#parameters}{family:-9} {a:-5} {b:-5} {out:-4} {block:5}{/} "
    "{latency:8}  {evidence}{?caveat}, thin{/}\n{/}{/}"
    "\nFor any A and B of e4m3, e5m2, e2m3, e3m2 and e2m1, there are also cdna4.A_B, "
    "blackwell.A_B\n"
    "and blackwell.A_B.f16; A alone means A_A. On the first two, .mx adds block scales. "
    "hopper_sync\n"
    "and blackwell_sync take e4m3 or e5m2, with or without .f16. --json lists them all.\n"
    "Thin evidence: CDNA4 rests on one source and 25 captured results, and its scaling on one of\n"
    "them. Give a unit's name to see what it rests on.\n";

static const char *const vendors[VENDORS] = {"amd", "nvidia", "ieee"};

/* No hardware has a variation, so its results rest on the rules alone. */
static const char *evidence_of(const struct mfmasim_unit *unit)
{
    return evidence_names[unit_is_preset(unit) ? preset_evidence(unit->preset) : EVIDENCE_SPEC];
}

static json_t *key_json(const struct key *key, const struct mfmasim_unit *unit)
{
    char text[KEY_TEXT_SIZE];

    if (key->type == KEY_WORD)
        return json_integer((uint32_t)key_number(key, unit));
    if (key->type == KEY_FORMAT || key->type == KEY_CHOICE ||
        (key->type == KEY_OPTIONAL_FORMAT && key_number(key, unit) != UNSET))
        return json_string(key_text(key, unit, text));
    return key_number(key, unit) == UNSET ? json_text_only(key_text(key, unit, text))
                                          : json_integer(key_number(key, unit));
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
    for (int i = 0; i < rtl.count; i++)
        json_object_set_new(rtl_parameters, rtl.item[i].name, json_integer(rtl.item[i].value));
    for (int i = 0; i < layout.stages; i++)
        json_array_append_new(stages, json_string(layout.stage[i].name));
    return json_pack("{ss ss ss ss* sb si so so so}", "unit", unit->name, "vendor",
                     vendors[unit->preset->vendor], "evidence", evidence_of(unit), "caveat",
                     unit_is_preset(unit) ? preset_caveat(unit->preset) : NULL, "listed",
                     preset_is_listed(unit->preset), "latency", layout.stages, "stages", stages,
                     "parameters", parameters, "rtl_parameters", rtl_parameters);
}

static json_t *presets_json(void)
{
    json_t *list = json_array();
    struct mfmasim_unit unit;
    struct message error;

    for (size_t i = 0; preset_at(i) && unit_parse(preset_at(i)->name, &unit, &error); i++)
        json_array_append_new(list, unit_json(&unit));
    return json_pack("{so}", "units", list);
}

static int run(struct call *call, struct message *error)
{
    int as_json = 0;
    struct poptOption options[] = {FLAG_OPTION("json", &as_json, "report as JSON"), POPT_TABLEEND};
    struct mfmasim_unit unit;

    command_parse(call, options, 0, 1);
    if (call->arguments.count == 0)
        report_print(presets_json(), as_json, list_text);
    else if (unit_parse(call->arguments.item[0], &unit, error))
        report_print(unit_json(&unit), as_json, unit_text);
    else
        return STATUS_ERROR;
    return STATUS_OK;
}

const struct command units_command = {
    "units", "list the units, or show one's parameters, latency and evidence", "[UNIT]",
    "mi300x.f16,align_bits=30", run};
