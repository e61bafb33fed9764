#include "tables/preset.h"

#include <stdio.h>
#include <string.h>

const char *const evidence_names[EVIDENCE_LEVELS] = {"silicon", "published", "model", "spec",
                                                     "unstated"};

/* clang-format off */
#define AMD(name, evidence, settings) {name, VENDOR_AMD, EVIDENCE_##evidence, settings}
#define NVIDIA(name, settings) {name, VENDOR_NVIDIA, EVIDENCE_SILICON, "family=fused,nan=nvidia," settings}
#define IEEE(format) {"ieee." format, VENDOR_IEEE, EVIDENCE_SPEC, "family=exact,a=" format ",b=" format ",out=" format ",block=1,nan=ieee,ieee=1"}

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
};

static const struct {
    const char *device, *architecture;
} devices[] = {
    {"mi100", "cdna1"},  {"gfx908", "cdna1"},
    {"mi210", "cdna2"},  {"mi250", "cdna2"},  {"mi250x", "cdna2"}, {"gfx90a", "cdna2"},
    {"mi300a", "cdna3"}, {"mi300x", "cdna3"}, {"gfx942", "cdna3"}, {"gfx940", "cdna3"},
    {"gfx941", "cdna3"},
    {"v100", "volta"},   {"a100", "ampere"},  {"l40s", "ada"},
    {"h100", "hopper"},  {"h200", "hopper"},  {"b200", "blackwell"},
};
/* clang-format on */

const struct preset *preset_at(size_t index)
{
    return index < sizeof presets / sizeof *presets ? &presets[index] : NULL;
}

const char *architecture_of(const char *device)
{
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++) {
        if (strcmp(device, devices[i].device) == 0)
            return devices[i].architecture;
    }
    return device;
}

const struct preset *preset_find(const char *name)
{
    const int dot = (int)strcspn(name, ".");
    char device[32], full[64];

    snprintf(device, sizeof device, "%.*s", dot, name);
    snprintf(full, sizeof full, "%s%s", architecture_of(device), name + dot);
    for (size_t i = 0; preset_at(i); i++) {
        if (strcmp(full, presets[i].name) == 0)
            return &presets[i];
    }
    return NULL;
}

void suggest_device(struct suggestion *suggestion, const char *family, const char *ending)
{
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++) {
        char name[64];

        snprintf(name, sizeof name, "%s%s", devices[i].device, ending);
        if (strncmp(devices[i].architecture, family, strlen(family)) == 0)
            suggest(suggestion, name);
    }
}

void suggest_preset(struct suggestion *suggestion)
{
    for (size_t i = 0; preset_at(i); i++) {
        const char *ending = strchr(presets[i].name, '.');
        char architecture[16];

        snprintf(architecture, sizeof architecture, "%.*s", (int)(ending - presets[i].name),
                 presets[i].name);
        suggest(suggestion, presets[i].name);
        suggest_device(suggestion, architecture, ending);
    }
}
