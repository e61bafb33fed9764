/* Random variations. A key is named when chance picks it or when the inherited value would be
 * illegal. The others are left out, which tests what a variation inherits. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "design.h"

enum { MAX_KEPT_BITS = 56, MAX_INPUT_FRACTION = 23, MAX_OUT_FRACTION = 40 };

struct editor {
    struct design *design;
    struct rng *rng;
    int rarity; /* one key in this many is picked */
};

static bool picked(const struct editor *editor)
{
    return rng_one_in(editor->rng, editor->rarity);
}

static void name_key(const struct editor *editor, const char *key, const char *value)
{
    char *name = editor->design->name;
    const size_t length = strlen(name);

    snprintf(name + length, sizeof editor->design->name - length, ",%s=%s", key, value);
}

static int name_number(const struct editor *editor, const char *key, int value)
{
    char text[16] = "none";

    if (value != UNSET)
        snprintf(text, sizeof text, "%d", value);
    name_key(editor, key, text);
    return value;
}

static void vary_flag(const struct editor *editor, const char *key, bool *flag)
{
    if (picked(editor))
        *flag = name_number(editor, key, rng_one_in(editor->rng, 2));
}

static void vary_mode_up_to(const struct editor *editor, const char *key, enum mode *mode,
                            enum mode last)
{
    static const char *const names[] = {"rne", "rna", "rz", "rd", "ru", "ro", "sr"};

    if (picked(editor)) {
        const bool stochastic = last == SR && rng_one_in(editor->rng, 4);

        *mode = stochastic ? SR : (enum mode)rng_between(editor->rng, 0, RO);
        name_key(editor, key, names[*mode]);
    }
}

static void vary_mode(const struct editor *editor, const char *key, enum mode *mode)
{
    vary_mode_up_to(editor, key, mode, RO);
}

static void vary_nan(const struct editor *editor)
{
    static const char *const names[NAN_STYLE_COUNT] = {"amd", "nvidia", "ieee"};

    if (picked(editor)) {
        editor->design->nan = (enum nan_style)rng_between(editor->rng, 0, NAN_STYLE_COUNT - 1);
        name_key(editor, "nan", names[editor->design->nan]);
    }
}

static void vary_width(const struct editor *editor, const char *key, int *width)
{
    if (!picked(editor))
        return;
    if (rng_one_in(editor->rng, 16)) /* a repeated key takes its last value */
        name_number(editor, key, rng_between(editor->rng, 1, MAX_KEPT_BITS));
    *width = name_number(editor, key, rng_favouring_ends(editor->rng, 1, MAX_KEPT_BITS));
}

static int name_optional(const struct editor *editor, const char *key, int low, int high)
{
    const bool none = rng_one_in(editor->rng, 4);

    return name_number(editor, key, none ? UNSET : rng_favouring_ends(editor->rng, low, high));
}

static struct format random_float(struct rng *rng, bool is_out)
{
    static const char *const inputs[] = {"f32", "xf32", "tf32", "f16",  "bf16", "fp8",
                                         "bf8", "e4m3", "e5m2", "e2m3", "e3m2", "e2m1"};
    static const char *const outputs[] = {"f32", "f16", "bf16", "e5m2"};

    if (rng_one_in(rng, 2))
        return oracle_format_named(is_out ? RNG_PICK(rng, outputs) : RNG_PICK(rng, inputs));

    const bool tiny = rng_one_in(rng, 3);
    const int widest = is_out ? MAX_OUT_FRACTION : MAX_INPUT_FRACTION;
    const int exponent = rng_favouring_ends(rng, 2, tiny ? 4 : 8);
    return oracle_format_ieee(exponent, rng_favouring_ends(rng, 1, tiny ? 3 : widest));
}

static bool is_f64(const struct format *format)
{
    return strcmp(format->name, "f64") == 0;
}

/* `required` names the only legal format, or is NULL where any float but f64 will do. */
static void vary_format(const struct editor *editor, const char *key, struct format *format,
                        const char *required)
{
    const bool legal = required ? strcmp(format->name, required) == 0
                                : format->kind != KIND_INTEGER && !is_f64(format);

    if (legal && !picked(editor))
        return;
    *format = required ? oracle_format_named(required)
                       : random_float(editor->rng, format == &editor->design->out);
    name_key(editor, key, format->name);
}

static void vary_formats(const struct editor *editor)
{
    struct design *design = editor->design;
    const char *input = NULL, *out = NULL;

    if (design->family == INTEGER) {
        input = "i8";
        out = "i32";
    } else if (design->family == EXACT && rng_one_in(editor->rng, is_f64(&design->a) ? 2 : 16)) {
        input = out = "f64";
    }
    vary_format(editor, "a", &design->a, input);
    vary_format(editor, "b", &design->b, input);
    vary_format(editor, "out", &design->out, out);
}

static bool block_is_legal(const struct design *design)
{
    if (is_f64(&design->a))
        return design->block == 1;
    return design->family != PAIRWISE || (design->block & (design->block - 1)) == 0;
}

static void vary_block(const struct editor *editor)
{
    struct design *design = editor->design;

    if (block_is_legal(design) && !picked(editor))
        return;

    const int largest = rng_one_in(editor->rng, 2) ? 8 : MAX_BLOCK;
    do
        design->block = rng_favouring_ends(editor->rng, 1, largest);
    while (!block_is_legal(design));
    name_number(editor, "block", design->block);
}

static void vary_late(const struct editor *editor)
{
    struct design *design = editor->design;

    if (design->block % design->groups != 0 || picked(editor)) {
        do
            design->groups = rng_between(editor->rng, 1, design->block);
        while (design->block % design->groups != 0);
        name_number(editor, "groups", design->groups);
    }
    if (picked(editor)) {
        design->by_run = rng_one_in(editor->rng, 2);
        name_key(editor, "group_by", design->by_run ? "run" : "stride");
    }
    if (picked(editor))
        design->merge_bits = name_optional(editor, "merge_bits", 1, MAX_KEPT_BITS);
    vary_width(editor, "sum_bits", &design->sum_bits);
    vary_width(editor, "c_bits", &design->c_bits);
    vary_width(editor, "norm_bits", &design->norm_bits);
    vary_mode(editor, "merge_round", &design->merge_round);
    if (picked(editor))
        design->c_cutoff =
            name_optional(editor, "c_cutoff", 0, rng_one_in(editor->rng, 4) ? 255 : 40);
}

static bool fits_f16(const struct format *format)
{
    return format->fraction <= 10 && oracle_emax(format) <= 15 &&
           oracle_emin(format) - format->fraction >= -24;
}

/* The keys that act on a row before its products are formed. A family forgets those it lacks. */
static void vary_operands(const struct editor *editor)
{
    struct design *design = editor->design;
    const bool aligns = design->family == LATE || design->family == FUSED;
    const bool may_widen = fits_f16(&design->a) && fits_f16(&design->b);
    const bool may_pair = PAIRED_PRODUCTS % design->block == 0;

    if (!aligns)
        design->widen = false;
    else if ((design->widen && !may_widen) || picked(editor))
        design->widen = name_number(editor, "widen", may_widen && rng_one_in(editor->rng, 2));
    if ((design->pairs && !may_pair) || picked(editor)) {
        design->pairs = may_pair && rng_one_in(editor->rng, 4);
        name_key(editor, "order", design->pairs ? "pairs" : "rising");
    }

    const int step = design->pairs ? PAIRED_PRODUCTS : design->block;

    if (!aligns && design->family != FIXED)
        design->scale_block = UNSET;
    else if ((design->scale_block != UNSET && design->scale_block % step) || picked(editor))
        design->scale_block =
            name_number(editor, "scale_block",
                        rng_one_in(editor->rng, 2) ? UNSET : step * rng_between(editor->rng, 1, 3));
}

static void vary_exp_floor(const struct editor *editor)
{
    struct design *design = editor->design;
    /* Most of the legal range is beyond every term, so favour floors that some terms exceed. */
    const int reach = rng_one_in(editor->rng, 3) ? 512 : design->a.bias + design->b.bias;

    if (picked(editor))
        design->exp_floor = name_optional(editor, "exp_floor", -reach, reach);
}

static void vary_random(const struct editor *editor)
{
    struct design *design = editor->design;
    char text[16];

    if (design->round != SR && design->promote_round != SR)
        return;
    if (picked(editor))
        design->random_bits =
            name_number(editor, "random_bits", rng_favouring_ends(editor->rng, 1, 32));
    if (picked(editor)) {
        design->seed = (uint32_t)rng_bits(editor->rng);
        snprintf(text, sizeof text, "%" PRIu32, design->seed);
        name_key(editor, "seed", text);
    }
}

static void vary_promotion(const struct editor *editor)
{
    struct design *design = editor->design;

    if (design->family != FIXED && !is_f64(&design->a) && rng_one_in(editor->rng, 2)) {
        design->acc = random_float(editor->rng, true);
        name_key(editor, "acc", design->acc.name);
    }
    if (!design_has_inner(design) || design->promote != UNSET || rng_one_in(editor->rng, 2))
        design->promote =
            name_number(editor, "promote", design->block * rng_between(editor->rng, 1, 3));
    vary_mode_up_to(editor, "promote_round", &design->promote_round, SR);
}

/* Kulisch's register, or one with either end moved. Most lie where products can reach them. */
static void vary_register(const struct editor *editor)
{
    struct design *design = editor->design;
    struct rng *rng = editor->rng;
    const bool anywhere = rng_one_in(rng, 8);
    const int low = anywhere ? -640 : design_acc_lsb(design) - 2;
    const int high = anywhere ? 640 : design_acc_msb(design) - 15;

    do {
        design->acc_lsb = rng_one_in(rng, 3) ? UNSET : rng_favouring_ends(rng, low, high - 1);

        const int lsb = design_acc_lsb(design);

        design->acc_msb = rng_one_in(rng, 3)   ? UNSET
                          : rng_one_in(rng, 2) ? lsb + rng_between(rng, 1, 40)
                                               : rng_favouring_ends(rng, low, high);
    } while (design_acc_msb(design) <= design_acc_lsb(design) || design_acc_msb(design) > 640 ||
             design_acc_msb(design) - design_acc_lsb(design) >= 600);
    if (design->scale_block != UNSET) { /* which needs both ends to be named */
        design->acc_msb = design_acc_msb(design);
        design->acc_lsb = design_acc_lsb(design);
    }
    name_number(editor, "acc_msb", design->acc_msb);
    name_number(editor, "acc_lsb", design->acc_lsb);
    vary_flag(editor, "acc_clamp", &design->acc_clamp);
    vary_mode(editor, "align_round", &design->align_round);
}

void design_vary(struct design *design, struct rng *rng)
{
    /* The families with more keys get more of the variations. */
    static const enum family families[] = {EXACT, EXACT, EXACT, PAIRWISE, PAIRWISE, PAIRWISE,
                                           LATE,  LATE,  LATE,  LATE,     LATE,     FUSED,
                                           FUSED, FIXED, FIXED, FIXED,    INTEGER};
    const struct editor editor = {design, rng, rng_between(rng, 1, 4)};

    if (!rng_one_in(rng, 3)) {
        design->family = RNG_PICK(rng, families);
        name_key(&editor, "family", oracle_family_names[design->family]);
    }
    vary_formats(&editor);
    vary_block(&editor);
    if (design->family != FIXED)
        vary_flag(&editor, "saturate", &design->saturate);
    if (design->family == INTEGER) {
        design->promote = design->scale_block = UNSET;
        design->widen = design->pairs = false;
        return;
    }

    vary_operands(&editor);
    vary_flag(&editor, "flush", &design->flush);
    vary_flag(&editor, "ieee", &design->ieee);
    vary_nan(&editor);
    if (design->family == FIXED || design->promote != UNSET || rng_one_in(rng, 3))
        vary_promotion(&editor);
    if (design->family != FIXED)
        vary_mode_up_to(&editor, "round", &design->round, design->family == PAIRWISE ? RO : SR);
    vary_random(&editor);
    if (design->family == FIXED) {
        vary_register(&editor);
        return;
    }
    if (design_out_bits(design) > design_acc(design)->fraction || picked(&editor))
        design->out_bits = name_optional(&editor, "out_bits", 1, design_acc(design)->fraction);

    if (design->family == LATE || design->family == FUSED) {
        vary_width(&editor, "align_bits", &design->align_bits);
        vary_mode(&editor, "align_round", &design->align_round);
    }
    if (design->family == LATE)
        vary_late(&editor);
    if (design->family == FUSED)
        vary_exp_floor(&editor);
}
