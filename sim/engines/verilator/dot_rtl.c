#include "engines/verilator/dot_rtl.h"

#include <stdlib.h>

#include "base/memory.h"

static int format_code(const struct format *format)
{
    return (int)format->kind << 24 | format->pad_bits << 16 | format->exp_bits << 8 |
           format->frac_bits;
}

struct rtl_parameters rtl_parameters_of(const struct mfmasim_unit *unit)
{
    return (struct rtl_parameters){{
        {"Family", unit->family},
        {"AFormat", format_code(&unit->a)},
        {"BFormat", format_code(&unit->b)},
        {"OutFormat", format_code(&unit->out)},
        {"Block", unit->block},
        {"Round", unit->round},
        {"OutBits", unit_out_bits(unit)},
        {"Flush", unit->flush},
        {"Saturate", unit->saturate},
        {"NanAllOnes", unit->nan == NAN_NVIDIA},
        {"AlignBits", unit->align_bits},
        {"AlignRound", unit->align_round},
        {"ExpFloor", unit->exp_floor},
        {"Groups", unit->groups},
        {"SumBits", unit->sum_bits},
        {"CBits", unit->c_bits},
        {"NormBits", unit->norm_bits},
        {"MergeRound", unit->merge_round},
        {"CCutoff", unit->c_cutoff == UNSET ? -1 : unit->c_cutoff},
        {"NanPositive", unit->nan == NAN_IEEE},
    }};
}

device_constructor *dot_rtl_load(const struct builder *builder, const struct mfmasim_unit *unit,
                                 enum wave_kind wave, struct message *error)
{
    const struct rtl_parameters parameters = rtl_parameters_of(unit);
    char *title = text_of("the RTL of %s%s", unit->name, wave ? ", with waveforms" : "");
    struct design design = {title, "mfma_harness", "dot_device.cpp", {0}, wave, false};
    char list[RTL_PARAMETERS * 32] = "";
    device_constructor *construct;

    strings_add(&design.options, "-DMFMA_TRACE");
    for (int i = 0; i < RTL_PARAMETERS; i++) {
        strings_add(&design.options, "-DMFMA_%s=%d", parameters.item[i].name,
                    parameters.item[i].value);
        append_text(list, sizeof list, "%s.%s(%d)", i ? "," : "", parameters.item[i].name,
                    parameters.item[i].value);
    }
    strings_add(&design.options, "-DMFMA_PARAMETERS=%s", list);
    *(void **)&construct = builder_load(builder, &design, error);
    strings_free(&design.options);
    free(title);
    return construct;
}
