#include "tables/preset.h"

#include <string.h>

const char *const evidence_names[EVIDENCE_LEVELS] = {"silicon", "published", "model", "spec",
                                                     "unstated"};

/* clang-format off */
#define AMD(name, evidence, settings) {name, VENDOR_AMD, EVIDENCE_##evidence, settings}
#define NVIDIA(name, settings) {name, VENDOR_NVIDIA, EVIDENCE_SILICON, "family=fused,nan=nvidia," settings}
#define IEEE(format) {"ieee." format, VENDOR_IEEE, EVIDENCE_SPEC, "family=exact,a=" format ",b=" format ",out=" format ",block=1,nan=ieee,ieee=1"}
#define SYNC(chip, format, ending, settings) {chip "_sync." format ending, VENDOR_NVIDIA, EVIDENCE_SILICON, \
    "family=fused,nan=nvidia,a=" format ",b=" format ",block=16,align_bits=25,widen=1,order=pairs,promote=32," settings, true}
#define SYNC_UNITS(chip, format) SYNC(chip, format, "", "exp_floor=-133,round=rz"), SYNC(chip, format, ".f16", "exp_floor=-21,out=f16")

/* PAIR(a, b, size) for any two narrow formats. `size` is EIGHT if either has 8 bits. */
#define WITH_ANY(PAIR, a, size) PAIR(a, "e4m3", EIGHT), PAIR(a, "e5m2", EIGHT), PAIR(a, "e2m3", size), PAIR(a, "e3m2", size), PAIR(a, "e2m1", size)
#define PAIRS(PAIR) WITH_ANY(PAIR, "e4m3", EIGHT), WITH_ANY(PAIR, "e5m2", EIGHT), WITH_ANY(PAIR, "e2m3", FEWER), WITH_ANY(PAIR, "e3m2", FEWER), WITH_ANY(PAIR, "e2m1", FEWER)
#define PAIR_UNIT(chip, vendor, a, b, ending, settings) {chip "." a "_" b ending, vendor, EVIDENCE_MODEL, "a=" a ",b=" b "," settings, true}

#define CDNA4_EIGHT "family=late,block=16,groups=2,group_by=run,align_bits=13,merge_bits=24,c_cutoff=25"
#define CDNA4_FEWER CDNA4_EIGHT ",block=32,groups=4"
#define CDNA4(a, b, size) \
    PAIR_UNIT("cdna4", VENDOR_AMD, a, b, "",    CDNA4_##size), \
    PAIR_UNIT("cdna4", VENDOR_AMD, a, b, ".mx", CDNA4_##size ",scale_block=32")

#define TCGEN05 "family=fused,nan=nvidia,block=32,align_bits=25"
#define BLACKWELL(a, b, size) \
    PAIR_UNIT("blackwell", VENDOR_NVIDIA, a, b, "",     TCGEN05 ",exp_floor=-133,round=rz"), \
    PAIR_UNIT("blackwell", VENDOR_NVIDIA, a, b, ".f16", TCGEN05 ",exp_floor=-21,out=f16"), \
    PAIR_UNIT("blackwell", VENDOR_NVIDIA, a, b, ".mx",  TCGEN05 ",exp_floor=-133,round=rz,scale_block=32")

static const struct preset presets[] = {
    AMD("cdna1.f16",     PUBLISHED, "family=exact,a=f16,b=f16,block=4"),
    AMD("cdna1.bf16",    PUBLISHED, "family=exact,a=bf16,b=bf16,block=2"),
    AMD("cdna1.f32",     PUBLISHED, "family=exact,a=f32,b=f32,block=1"),
    AMD("cdna1.i8",      SPEC,      "family=integer,a=i8,b=i8,out=i32,block=4"),

    AMD("cdna2.f16",     PUBLISHED, "family=pairwise,a=f16,b=f16,block=4,flush=1"),
    AMD("cdna2.bf16",    PUBLISHED, "family=pairwise,a=bf16,b=bf16,block=2,flush=1"),
    AMD("cdna2.bf16_1k", PUBLISHED, "family=pairwise,a=bf16,b=bf16,block=4,flush=1"),
    AMD("cdna2.f32",     PUBLISHED, "family=exact,a=f32,b=f32,block=1"),
    AMD("cdna2.f64",     PUBLISHED, "family=exact,a=f64,b=f64,out=f64,block=1"),
    AMD("cdna2.i8",      SPEC,      "family=integer,a=i8,b=i8,out=i32,block=4"),

    AMD("cdna3.f16",     SILICON,   "family=late,a=f16,b=f16,block=8"),
    AMD("cdna3.bf16",    SILICON,   "family=late,a=bf16,b=bf16,block=8"),
    AMD("cdna3.xf32",    SILICON,   "family=late,a=xf32,b=xf32,block=4"),
    AMD("cdna3.fp8_fp8", SILICON,   "family=late,a=fp8,b=fp8,block=16,groups=2,c_cutoff=25"),
    AMD("cdna3.fp8_bf8", SILICON,   "family=late,a=fp8,b=bf8,block=16,groups=2,c_cutoff=25"),
    AMD("cdna3.bf8_fp8", SILICON,   "family=late,a=bf8,b=fp8,block=16,groups=2,c_cutoff=25"),
    AMD("cdna3.bf8_bf8", SILICON,   "family=late,a=bf8,b=bf8,block=16,groups=2,c_cutoff=25"),
    AMD("cdna3.f32",     PUBLISHED, "family=exact,a=f32,b=f32,block=1"),
    AMD("cdna3.f64",     PUBLISHED, "family=exact,a=f64,b=f64,out=f64,block=1"),
    AMD("cdna3.i8",      SPEC,      "family=integer,a=i8,b=i8,out=i32,block=16"),

    NVIDIA("volta.f16",         "a=f16,b=f16,block=4,align_bits=23,exp_floor=-131,round=rz"),
    NVIDIA("volta.f16.f16",     "a=f16,b=f16,block=4,align_bits=23,exp_floor=-19,out=f16"),

    NVIDIA("ampere.f16",        "a=f16,b=f16,block=8,align_bits=24,exp_floor=-132,round=rz"),
    NVIDIA("ampere.bf16",       "a=bf16,b=bf16,block=8,align_bits=24,exp_floor=-132,round=rz"),
    NVIDIA("ampere.tf32",       "a=tf32,b=tf32,block=4,align_bits=24,exp_floor=-132,round=rz"),
    NVIDIA("ampere.f16.f16",    "a=f16,b=f16,block=8,align_bits=24,exp_floor=-20,out=f16"),

    NVIDIA("ada.f16",           "a=f16,b=f16,block=8,align_bits=24,exp_floor=-132,round=rz"),
    NVIDIA("ada.bf16",          "a=bf16,b=bf16,block=8,align_bits=24,exp_floor=-132,round=rz"),
    NVIDIA("ada.tf32",          "a=tf32,b=tf32,block=4,align_bits=24,exp_floor=-132,round=rz"),
    NVIDIA("ada.f16.f16",       "a=f16,b=f16,block=8,align_bits=24,exp_floor=-20,out=f16"),
    NVIDIA("ada.e4m3",          "a=e4m3,b=e4m3,block=16,align_bits=13,out_bits=13,round=rz"),
    NVIDIA("ada.e5m2",          "a=e5m2,b=e5m2,block=16,align_bits=13,out_bits=13,round=rz"),
    NVIDIA("ada.e4m3.f16",      "a=e4m3,b=e4m3,block=16,align_bits=13,out=f16"),
    NVIDIA("ada.e5m2.f16",      "a=e5m2,b=e5m2,block=16,align_bits=13,out=f16"),

    NVIDIA("hopper.f16",        "a=f16,b=f16,block=16,align_bits=25,exp_floor=-133,round=rz"),
    NVIDIA("hopper.bf16",       "a=bf16,b=bf16,block=16,align_bits=25,exp_floor=-133,round=rz"),
    NVIDIA("hopper.tf32",       "a=tf32,b=tf32,block=8,align_bits=25,exp_floor=-133,round=rz"),
    NVIDIA("hopper.f16.f16",    "a=f16,b=f16,block=16,align_bits=25,exp_floor=-21,out=f16"),
    NVIDIA("hopper.e4m3",       "a=e4m3,b=e4m3,block=32,align_bits=13,out_bits=13,round=rz"),
    NVIDIA("hopper.e5m2",       "a=e5m2,b=e5m2,block=32,align_bits=13,out_bits=13,round=rz"),

    NVIDIA("blackwell.f16",     "a=f16,b=f16,block=16,align_bits=25,exp_floor=-133,round=rz"),
    NVIDIA("blackwell.bf16",    "a=bf16,b=bf16,block=16,align_bits=25,exp_floor=-133,round=rz"),
    NVIDIA("blackwell.tf32",    "a=tf32,b=tf32,block=8,align_bits=25,exp_floor=-133,round=rz"),
    NVIDIA("blackwell.f16.f16", "a=f16,b=f16,block=16,align_bits=25,exp_floor=-21,out=f16"),

    IEEE("f16"), IEEE("bf16"), IEEE("f32"), IEEE("f64"),

    AMD("cdna4.f16",     SILICON,   "family=late,a=f16,b=f16,block=8"),
    AMD("cdna4.bf16",    SILICON,   "family=late,a=bf16,b=bf16,block=8"),
    AMD("cdna4.f32",     SPEC,      "family=exact,a=f32,b=f32,block=1"),
    AMD("cdna4.f64",     SPEC,      "family=exact,a=f64,b=f64,out=f64,block=1"),
    AMD("cdna4.i8",      SPEC,      "family=integer,a=i8,b=i8,out=i32,block=16"),
    PAIRS(CDNA4),
    PAIRS(BLACKWELL),
    SYNC_UNITS("hopper", "e4m3"),    SYNC_UNITS("hopper", "e5m2"),
    SYNC_UNITS("blackwell", "e4m3"), SYNC_UNITS("blackwell", "e5m2"),
};

/* Of the units made by rule: those that lists show, and those of which a GPU's results are known. */
static const char listed[] =
    " cdna4.e4m3_e4m3 cdna4.e4m3_e4m3.mx cdna4.e2m1_e2m1.mx blackwell.e4m3_e4m3"
    " blackwell.e2m1_e2m1.mx hopper_sync.e4m3.f16 blackwell_sync.e4m3 ";
static const char captured[] =
    " cdna4.e4m3_e4m3 cdna4.e5m2_e5m2 cdna4.e4m3_e5m2 cdna4.e2m1_e4m3 cdna4.e2m3_e2m3"
    " cdna4.e2m1_e2m1.mx blackwell.e2m1_e4m3.f16"
    " blackwell.e4m3_e4m3 blackwell.e4m3_e4m3.mx blackwell.e5m2_e5m2 blackwell.e5m2_e5m2.mx"
    " blackwell.e2m3_e2m3 blackwell.e2m3_e2m3.mx blackwell.e3m2_e3m2 blackwell.e3m2_e3m2.mx"
    " blackwell.e2m1_e2m1 blackwell.e2m1_e2m1.mx ";
/* clang-format on */

const struct preset *preset_at(size_t index)
{
    return index < sizeof presets / sizeof *presets ? &presets[index] : NULL;
}

static bool is_among(const char *names, const struct preset *preset)
{
    return strstr(names, phrase_of(" %s ", preset->name).text);
}

bool preset_is_listed(const struct preset *preset)
{
    return !preset->by_rule || is_among(listed, preset);
}

const struct preset *preset_listed_at(size_t index)
{
    for (size_t i = 0; preset_at(i); i++) {
        if (preset_is_listed(&presets[i]) && index-- == 0)
            return &presets[i];
    }
    return NULL;
}

enum evidence preset_evidence(const struct preset *preset)
{
    return is_among(captured, preset) ? EVIDENCE_SILICON : preset->evidence;
}

const char *preset_caveat(const struct preset *preset)
{
    const bool cdna4 = strncmp(preset->name, "cdna4.", strlen("cdna4.")) == 0;

    if (cdna4 && strstr(preset->name, ".mx"))
        return "CDNA4 rests on one source and 25 captured results, and its scaling on one of them";
    if (cdna4)
        return "CDNA4 rests on one source and 25 captured results, none from an MI355X";
    if (strstr(preset->name, "_sync."))
        return "captures fix the split and its order; the width is assumed from f16";
    return preset->by_rule ? "Blackwell's narrow formats rest on 27 captured results" : NULL;
}
