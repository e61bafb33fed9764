/* The matrix arithmetic of the device that MFMASIM_DEVICE names. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arith/convert.h"
#include "bindings/hip/wavefront.h"
#include "gemm/gemm.h"
#include "isa/execute.h"
#include "tables/builtin.h"
#include "tables/names.h"

#define DEFAULT_DEVICE "mi300x"

static const struct format bf16_format = FORMAT("bf16", FORMAT_IEEE, 8, 7, 0);

/* Where a builtin's operands go. C and D are from a0 on. */
enum { A_REGISTER = 0, B_REGISTER = 8, EXTRA_REGISTER = 16 };

static struct {
    struct phrase name, architecture;
    bool is_amd;
    struct mfmasim_isa isa;
    struct phrase builtin[MOST_INSTRUCTIONS];
} device;

static void choose_device(void)
{
    const char *typed = getenv("MFMASIM_DEVICE");
    struct suggestion nearest = {.typed = device.name.text};
    struct mfmasim_unit unit;
    struct message unused;

    if (!typed || !*typed) {
        fputs("mfmasim: MFMASIM_DEVICE is not set, so the device is " DEFAULT_DEVICE "\n", stderr);
        typed = DEFAULT_DEVICE;
    }
    copy_lower(device.name.text, sizeof device.name.text, typed);
    device.architecture = phrase_of("%s", architecture_of(device.name.text));
    if (strpbrk(typed, ".,") || !unit_parse(phrase_of("%s.f16", typed).text, &unit, &unused) ||
        unit.preset->vendor == VENDOR_IEEE) {
        suggest_device(&nearest, "", "");
        stop_at((struct mfmasim_hip_call){"MFMASIM_DEVICE"}, "unknown device '%s'%s", typed,
                nearest.text[0] ? nearest.text : "; name a GPU such as mi300x, mi355x or a100");
    }
    device.is_amd = isa_init(&device.isa, device.name.text, &unused);
    for (int i = 0; device.is_amd && i < device.isa.instructions; i++)
        device.builtin[i] = builtin_name(&device.isa.instruction[i]);
}

static void need_device(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, choose_device);
}

const char *mfmasim_hip_architecture(void)
{
    need_device();
    return device.architecture.text;
}

const char *mfmasim_hip_target(void)
{
    need_device();
    return device.is_amd ? device.isa.arch->target : "";
}

uint16_t mfmasim_hip_narrow(bool is_f16, double value)
{
    unsigned events = 0;

    return (uint16_t)encode(is_f16 ? &f16_format : &bf16_format, value, ROUND_RNE, &events);
}

float mfmasim_hip_widen(bool is_f16, uint16_t bits)
{
    return (float)decode(is_f16 ? &f16_format : &bf16_format, bits);
}

/* ---- Builtins ---- */

static const struct instruction *instruction_of(struct mfmasim_hip_call call)
{
    for (int i = 0; i < device.isa.instructions; i++) {
        if (strcmp(call.name, device.builtin[i].text) == 0)
            return &device.isa.instruction[i];
    }
    if (!device.is_amd)
        stop_at(call, "MFMASIM_DEVICE is %s, and only AMD's GPUs have this builtin",
                device.name.text);
    stop_at(call,
            "MFMASIM_DEVICE is %s, which lacks this builtin; 'mfmasim layout %s' lists its "
            "instructions",
            device.name.text, device.name.text);
}

static struct operation operation_of(struct mfmasim_hip_call call,
                                     const struct mfmasim_hip_operands *own)
{
    const struct instruction *in = instruction_of(call);
    const unsigned limit = in->picks_formats ? NARROW_FORMATS : 8;

    if ((unsigned)own->cbsz >= limit || (unsigned)own->blgp >= limit || (unsigned)own->abid >= 16)
        stop_at(call, "CBSZ and BLGP go from 0 to %u, and ABID to 15", limit - 1);
    if (in->picks_formats)
        in = instruction_variant(in, own->cbsz, own->blgp, own->scaled);

    const struct range sum = {FIRST_ACC, in->regs_c};
    struct operation op = {
        .kind = OP_MATRIX,
        .instruction = in,
        .d = sum,
        .a = {A_REGISTER, in->regs_a},
        .b = {B_REGISTER, in->regs_b},
        .c = sum,
        .index = {EXTRA_REGISTER, in->sparse},
        .scale = {{{EXTRA_REGISTER, in->scaled}}, {{EXTRA_REGISTER + 1, in->scaled}}},
        .cbsz = own->cbsz,
        .abid = own->abid,
        .blgp = own->blgp};
    struct message error;

    /* Decoding refuses illegal modifiers, and drops those that the instruction ignores. */
    if (!encoding_decode(&device.isa, operation_encoding(&device.isa, &op), &op, &error))
        stop_at(call, "%s", error.text);
    return op;
}

static void load(mfmasim_registers *registers, struct range range, int lane, const void *words)
{
    for (int i = 0; i < range.count; i++)
        memcpy(&registers->word[range.first + i][lane], (const uint32_t *)words + i,
               sizeof(uint32_t));
}

void mfmasim_hip_builtin(struct mfmasim_hip_call call, struct mfmasim_hip_operands *operands)
{
    static mfmasim_registers registers; /* one fibre runs at a time */

    need_device();

    void *const *all = mfmasim_hip_gather(call, LANES, operands);

    if (!all)
        return;

    const struct operation op = operation_of(call, operands);

    for (int lane = 0; lane < LANES; lane++) {
        const struct mfmasim_hip_operands *its = all[lane];

        load(&registers, op.a, lane, its->a);
        load(&registers, op.b, lane, its->b);
        load(&registers, op.c, lane, its->sum);
        load(&registers, (struct range){EXTRA_REGISTER, 2}, lane, its->extra);
    }
    execute(&op, 0, &registers);
    for (int lane = 0; lane < LANES; lane++) {
        const struct mfmasim_hip_operands *its = all[lane];

        for (int i = 0; i < op.d.count; i++)
            memcpy((uint32_t *)its->sum + i, &registers.word[op.d.first + i][lane],
                   sizeof(uint32_t));
    }
}

/* ---- Fragments ---- */

/* The name of the unit on which the vendor's own library would run them. */
static struct phrase unit_name(const struct mfmasim_hip_product *product)
{
    const char *in = product->in;

    if (strcmp(in, "i8") == 0 && !device.is_amd)
        return phrase_of("cdna3.i8"); /* sums that wrap are the same everywhere */
    if (strcmp(in, "tf32") == 0 || strcmp(in, "xf32") == 0)
        in = device.is_amd ? "xf32" : "tf32";
    if (strcmp(in, "bf16") == 0 &&
        preset_find(phrase_of("%s.bf16_1k", device.name.text).text, &(struct message){""}))
        in = "bf16_1k";
    return phrase_of("%s.%s%s", device.name.text, in,
                     strcmp(product->out, "f16") == 0 && !device.is_amd ? ".f16" : "");
}

static const struct mfmasim_unit *unit_of(struct mfmasim_hip_call call,
                                          const struct mfmasim_hip_product *product)
{
    static struct mfmasim_unit unit;
    static struct phrase last;
    const struct phrase formats = phrase_of("%s %s", product->in, product->out);
    struct message error;

    if (strcmp(formats.text, last.text) == 0)
        return &unit;
    if (!unit_parse(unit_name(product).text, &unit, &error))
        stop_at(call, "%s", error.text);
    if (strcmp(unit.out.name, product->out) != 0 &&
        !(device.is_amd && strcmp(product->in, product->out) == 0 && format_width(&unit.a) == 16))
        stop_at(call, "%s does not add products of %s into %s", device.name.text, product->in,
                product->out);
    last = formats;
    return &unit;
}

/* AMD's units have no 16-bit accumulator: rocWMMA widens it, and rounds each call's result. */
void mfmasim_hip_multiply(struct mfmasim_hip_call call, const struct mfmasim_hip_product *product)
{
    need_device();

    const struct mfmasim_unit *unit = unit_of(call, product);
    const size_t count = (size_t)product->m * (size_t)product->n;
    const bool widened = strcmp(unit->out.name, product->out) != 0;
    const bool is_f16 = strcmp(product->out, "f16") == 0;
    float *wide = widened ? calloc(count, sizeof *wide) : NULL;
    uint16_t *narrow = product->sum;
    const array sum = {widened ? wide : product->sum, product->n, 1};
    const struct gemm gemm = {unit,
                              (size_t)product->m,
                              (size_t)product->n,
                              (size_t)product->k,
                              {(void *)product->a, product->k, 1},
                              {(void *)product->b, 1, product->k},
                              .c = sum,
                              .d = sum,
                              .threads = 1};

    for (size_t i = 0; wide && i < count; i++)
        wide[i] = mfmasim_hip_widen(is_f16, narrow[i]);
    if (!sum.data || !gemm_run(&gemm, NULL))
        stop_at(call, OUT_OF_MEMORY);
    for (size_t i = 0; wide && i < count; i++)
        narrow[i] = mfmasim_hip_narrow(is_f16, wide[i]);
    free(wide);
}
