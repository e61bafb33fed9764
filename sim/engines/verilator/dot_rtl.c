#include "engines/verilator/dot_rtl.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/memory.h"
#include "timing/pipeline.h"

const char *rtl_top(const struct mfmasim_unit *unit)
{
    return unit_fits_mfma_dot(unit) ? "mfma_dot" : "mfma_unit";
}

int rtl_rows(const struct mfmasim_unit *unit)
{
    return pipeline_rows(unit);
}

int rtl_format(const struct format *format)
{
    return (int)format->kind << 24 | format->pad_bits << 16 | format->exp_bits << 8 |
           format->frac_bits;
}

/* The key align_bits is the parameter AlignBits, and the key a is AFormat. */
static struct rtl_parameter parameter_of(const struct key *key, const struct mfmasim_unit *unit)
{
    struct rtl_parameter parameter = {.key = key};
    char *end = parameter.name;

    for (const char *at = key->name; *at; at++) {
        if (*at != '_')
            *end++ = (char)(at == key->name || at[-1] == '_' ? toupper(*at) : *at);
    }
    if (key->type == KEY_FORMAT) {
        append_text(parameter.name, sizeof parameter.name, "Format");
        parameter.value = rtl_format((const void *)((const char *)unit + key->offset));
    } else if (key->offset == KEY_FIELD(nan)) {
        parameter = (struct rtl_parameter){"NanAllOnes", unit->nan == NAN_NVIDIA, .key = key};
    } else if (key->offset == KEY_FIELD(out_bits)) {
        const struct mfmasim_unit inner = unit_inner(unit);

        parameter.value = unit_out_bits(&inner);
    } else {
        parameter.value = key->offset == KEY_FIELD(c_cutoff) ? max_int(unit->c_cutoff, -1)
                                                             : key_number(key, unit);
    }
    return parameter;
}

struct rtl_parameters rtl_parameters_of(const struct mfmasim_unit *unit)
{
    /* The order of mfma_dot's parameters. The first release's end before NanPositive, which is the
     * second "nan". Those that only mfma_unit has follow. */
    static const char *const first[] = {
        "family",    "a",        "b",      "out",       "block",       "saturate",
        "round",     "out_bits", "flush",  "nan",       "align_bits",  "align_round",
        "groups",    "sum_bits", "c_bits", "norm_bits", "merge_round", "c_cutoff",
        "exp_floor", "nan",      "ieee",   "group_by",  "merge_bits",  "widen"};
    enum { FIRST = sizeof first / sizeof *first, NAN_POSITIVE = 19 };
    struct rtl_parameters all;
    struct message unused;
    int newer = FIRST, place;

    all.item[NAN_POSITIVE] = (struct rtl_parameter){
        "NanPositive", unit->nan == NAN_IEEE, key_find("nan", &unused), unit->nan != NAN_IEEE};
    for (const struct key *key = keys; key < keys + KEYS; key++) {
        /* Whoever feeds a unit draws its random bits and puts its products in order. */
        if (key->offset == KEY_FIELD(seed) || key->offset == KEY_FIELD(order))
            continue;
        if (!choose("key", key->name, first, FIRST, &place, &unused)) {
            if (unit_fits_mfma_dot(unit))
                continue;
            place = newer++;
        }
        all.item[place] = parameter_of(key, unit);
        all.item[place].implied = place > NAN_POSITIVE && all.item[place].value == key->fallback;
    }
    all.count = newer;
    return all;
}

device_constructor *dot_rtl_load(const struct builder *builder, const struct mfmasim_unit *unit,
                                 enum wave_kind wave, struct message *error)
{
    const struct rtl_parameters parameters = rtl_parameters_of(unit);
    char *title = text_of("the RTL of %s%s", unit->name, wave ? ", with waveforms" : "");
    struct design design = {title, "mfma_harness", "dot_device.cpp", {0}, wave, false};
    char list[KEYS * 32] = "";
    device_constructor *construct;

    strings_add(&design.options, "-DMFMA_TRACE");
    if (!unit_fits_mfma_dot(unit))
        strings_add(&design.options, "-DMFMA_UNIT");
    for (int i = 0; i < parameters.count; i++) {
        const struct rtl_parameter *each = &parameters.item[i];

        strings_add(&design.options, "-DMFMA_%s=%d", each->name, each->value);
        if (!each->implied)
            append_text(list, sizeof list, "%s.%s(%d)", i ? "," : "", each->name, each->value);
    }
    strings_add(&design.options, "-DMFMA_PARAMETERS=%s", list);
    *(void **)&construct = builder_load(builder, &design, error);
    strings_free(&design.options);
    free(title);
    return construct;
}
