#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "design.h"

const char *const oracle_family_names[FAMILY_COUNT] = {"exact", "pairwise", "late",
                                                       "fused", "integer",  "fixed"};

struct list {
    struct design *designs;
    int count;
};

/* Adds ARCH.SUFFIX with the default of every key, for the caller to adjust. */
static struct design *add(struct list *list, const char *arch, const char *suffix,
                          enum family family, int block, const char *input, const char *out)
{
    if (list->count == PRESET_COUNT)
        abort();

    struct design *design = &list->designs[list->count++];
    *design = (struct design){
        .family = family,
        .a = oracle_format_named(input),
        .b = oracle_format_named(input),
        .out = oracle_format_named(out),
        .block = block,
        .groups = 1,
        .round = RNE,
        .align_round = RZ,
        .merge_round = RD,
        .align_bits = 24,
        .sum_bits = 32,
        .c_bits = 24,
        .norm_bits = 31,
        .out_bits = UNSET,
        .exp_floor = UNSET,
        .c_cutoff = UNSET,
        .promote = UNSET,
        .promote_round = RNE,
        .acc_msb = UNSET,
        .acc_lsb = UNSET,
        .random_bits = 8,
        .merge_bits = UNSET,
        .scale_block = UNSET,
    };
    snprintf(design->name, sizeof design->name, "%s.%s", arch, suffix);
    return design;
}

static void add_cdna3_8bit(struct list *list, const char *suffix, const char *a, const char *b)
{
    struct design *design = add(list, "cdna3", suffix, LATE, 16, a, "f32");

    design->b = oracle_format_named(b);
    design->groups = 2;
    design->c_cutoff = 25;
}

static void add_amd(struct list *list)
{
    add(list, "cdna1", "f16", EXACT, 4, "f16", "f32");
    add(list, "cdna1", "bf16", EXACT, 2, "bf16", "f32");
    add(list, "cdna1", "f32", EXACT, 1, "f32", "f32");
    add(list, "cdna1", "i8", INTEGER, 4, "i8", "i32");

    add(list, "cdna2", "f16", PAIRWISE, 4, "f16", "f32")->flush = true;
    add(list, "cdna2", "bf16_1k", PAIRWISE, 4, "bf16", "f32")->flush = true;
    add(list, "cdna2", "bf16", PAIRWISE, 2, "bf16", "f32")->flush = true;
    add(list, "cdna2", "f32", EXACT, 1, "f32", "f32");
    add(list, "cdna2", "f64", EXACT, 1, "f64", "f64");
    add(list, "cdna2", "i8", INTEGER, 4, "i8", "i32");

    add(list, "cdna3", "f16", LATE, 8, "f16", "f32");
    add(list, "cdna3", "bf16", LATE, 8, "bf16", "f32");
    add(list, "cdna3", "xf32", LATE, 4, "xf32", "f32");
    add_cdna3_8bit(list, "fp8_fp8", "fp8", "fp8");
    add_cdna3_8bit(list, "fp8_bf8", "fp8", "bf8");
    add_cdna3_8bit(list, "bf8_fp8", "bf8", "fp8");
    add_cdna3_8bit(list, "bf8_bf8", "bf8", "bf8");
    add(list, "cdna3", "f32", EXACT, 1, "f32", "f32");
    add(list, "cdna3", "f64", EXACT, 1, "f64", "f64");
    add(list, "cdna3", "i8", INTEGER, 16, "i8", "i32");

    add(list, "cdna4", "f16", LATE, 8, "f16", "f32");
    add(list, "cdna4", "bf16", LATE, 8, "bf16", "f32");
    add(list, "cdna4", "f32", EXACT, 1, "f32", "f32");
    add(list, "cdna4", "f64", EXACT, 1, "f64", "f64");
    add(list, "cdna4", "i8", INTEGER, 16, "i8", "i32");
}

static struct design *add_fused(struct list *list, const char *arch, const char *suffix, int block,
                                const char *input, const char *out, int align_bits)
{
    struct design *design = add(list, arch, suffix, FUSED, block, input, out);

    design->align_bits = align_bits;
    design->nan = NVIDIA_NAN;
    return design;
}

static void add_f32_output(struct list *list, const char *arch, const char *input, int block, int f)
{
    struct design *design = add_fused(list, arch, input, block, input, "f32", f);

    design->exp_floor = -108 - f;
    design->round = RZ;
}

static void add_8bit_f32_output(struct list *list, const char *arch, const char *input, int block)
{
    struct design *design = add_fused(list, arch, input, block, input, "f32", 13);

    design->out_bits = 13;
    design->round = RZ;
}

static void add_nvidia(struct list *list)
{
    static const struct {
        const char *name;
        int n, f;
        bool only_f16;
    } archs[] = {
        {"volta", 4, 23, true},    {"ampere", 8, 24, false},     {"ada", 8, 24, false},
        {"hopper", 16, 25, false}, {"blackwell", 16, 25, false},
    };

    for (size_t i = 0; i < sizeof archs / sizeof *archs; i++) {
        const char *arch = archs[i].name;
        const int n = archs[i].n, f = archs[i].f;

        add_f32_output(list, arch, "f16", n, f);
        add_fused(list, arch, "f16.f16", n, "f16", "f16", f)->exp_floor = 4 - f;
        if (!archs[i].only_f16) {
            add_f32_output(list, arch, "bf16", n, f);
            add_f32_output(list, arch, "tf32", n / 2, f);
        }
    }
    add_8bit_f32_output(list, "ada", "e4m3", 16);
    add_8bit_f32_output(list, "ada", "e5m2", 16);
    add_fused(list, "ada", "e4m3.f16", 16, "e4m3", "f16", 13);
    add_fused(list, "ada", "e5m2.f16", 16, "e5m2", "f16", 13);
    add_8bit_f32_output(list, "hopper", "e4m3", 32);
    add_8bit_f32_output(list, "hopper", "e5m2", 32);
}

static void add_ieee(struct list *list, const char *format)
{
    struct design *design = add(list, "ieee", format, EXACT, 1, format, format);

    design->nan = IEEE_NAN;
    design->ieee = true;
}

/* A copy of the preset named `model`, with other inputs and another name. */
static struct design *add_like(struct list *list, const char *model, const char *a, const char *b,
                               const char *name)
{
    const struct design *like = list->designs;

    while (strcmp(like->name, model) != 0)
        like++;

    struct design *design = add(list, "", "", like->family, like->block, a, like->out.name);

    *design = *like;
    design->a = oracle_format_named(a);
    design->b = oracle_format_named(b);
    snprintf(design->name, sizeof design->name, "%s", name);
    return design;
}

static struct design *add_pair(struct list *list, const char *arch, const char *a, const char *b,
                               const char *ending)
{
    char model[32], name[32];

    snprintf(model, sizeof model, "%s.f16%s", arch, strcmp(ending, ".f16") == 0 ? ending : "");
    snprintf(name, sizeof name, "%s.%s_%s%s", arch, a, b, ending);

    struct design *design = add_like(list, model, a, b, name);

    design->block = 32;
    design->scale_block = strcmp(ending, ".mx") == 0 ? 32 : UNSET;
    return design;
}

static void add_cdna4_pair(struct list *list, const char *a, const char *b, const char *ending)
{
    struct design *design = add_pair(list, "cdna4", a, b, ending);

    if (oracle_bits(&design->a) == 8 || oracle_bits(&design->b) == 8)
        design->block = 16;
    design->groups = design->block / 8;
    design->by_run = true;
    design->align_bits = 13;
    design->merge_bits = 24;
    design->c_cutoff = 25;
}

static void add_sync(struct list *list, const char *arch, const char *input, const char *ending)
{
    char model[32], name[32];

    snprintf(model, sizeof model, "%s.f16%s", arch, ending);
    snprintf(name, sizeof name, "%s_sync.%s%s", arch, input, ending);

    struct design *design = add_like(list, model, input, input, name);

    design->widen = design->pairs = true;
    design->promote = 32;
}

static void add_narrow(struct list *list)
{
    static const char *const formats[] = {"e4m3", "e5m2", "e2m3", "e3m2", "e2m1"};

    for (int i = 0; i < 25; i++) {
        const char *a = formats[i / 5], *b = formats[i % 5];

        add_cdna4_pair(list, a, b, "");
        add_cdna4_pair(list, a, b, ".mx");
        add_pair(list, "blackwell", a, b, "");
        add_pair(list, "blackwell", a, b, ".f16");
        add_pair(list, "blackwell", a, b, ".mx");
    }
    for (int i = 0; i < 2; i++) {
        add_sync(list, "hopper", formats[i], "");
        add_sync(list, "hopper", formats[i], ".f16");
        add_sync(list, "blackwell", formats[i], "");
        add_sync(list, "blackwell", formats[i], ".f16");
    }
}

void design_presets(struct design presets[PRESET_COUNT])
{
    struct list list = {presets, 0};

    add_amd(&list);
    add_nvidia(&list);
    add_ieee(&list, "f16");
    add_ieee(&list, "bf16");
    add_ieee(&list, "f32");
    add_ieee(&list, "f64");
    add_narrow(&list);
    if (list.count != PRESET_COUNT)
        abort();
}
