#include "tables/isa.h"

#include <stdio.h>
#include <string.h>

const char *const matrix_class_names[MATRIX_CLASSES] = {"xdl", "sgemm", "dgemm"};

/* By their codes in CBSZ and BLGP. The first two are what CDNA4 calls fp8 and bf8. */
static const char *const narrow_names[NARROW_FORMATS] = {"e4m3", "e5m2", "e2m3", "e3m2", "e2m1"};
static const char narrow_format[] = "f8f6f4";

static void add_unit(struct mfmasim_isa *isa, const char *ending)
{
    const int index = isa->units++;
    struct message unused;

    unit_parse(phrase_of("%s.%s", isa->arch->name, ending).text, &isa->unit[index], &unused);
    isa->saturating[index] = isa->unit[index];
    isa->saturating[index].saturate =
        isa->arch->has_fp16_ovfl && format_width(&isa->unit[index].out) == 32;
}

/* f8f6f4 is an architecture's last format, so its units run on from its index. */
static void add_format(struct mfmasim_isa *isa, const char *format)
{
    isa->formats++;
    if (strcmp(format, narrow_format) != 0) {
        add_unit(isa, format);
        return;
    }
    for (int i = 0; i < 2 * NARROW_PAIRS; i++)
        add_unit(isa, phrase_of("%s_%s%s", narrow_names[i / NARROW_FORMATS % NARROW_FORMATS],
                                narrow_names[i % NARROW_FORMATS], i < NARROW_PAIRS ? "" : ".mx")
                          .text);
}

static int registers_for(int elements, const struct format *format)
{
    return elements * format_width(format) / (32 * LANES);
}

static void derive_timing(const struct architecture *arch, struct instruction *in)
{
    const bool doubled = in->regs_a >= 4,
               reads_longer = in->sparse || in->regs_a == 8 || in->regs_b == 8;

    in->dot_units = DOT_UNITS << doubled;
    in->steps = (in->products + in->unit->block - 1) / in->unit->block;

    const int slots = in->size * in->size * in->blocks / in->dot_units;

    /* A step cannot come round in less than a pass, so the two slots of f64 4x4x4 leave gaps. */
    in->cycles = in->steps * (slots < PASS_CLOCKS ? PASS_CLOCKS : slots);
    if (in->matrix_class == CLASS_DGEMM && in->blocks == 1)
        in->cycles <<= arch->f64_slowdown;
    in->vector_blocked = in->matrix_class == CLASS_XDL
                             ? PASS_CLOCKS * (arch->blocked_passes + doubled + reads_longer)
                             : in->cycles + PASS_CLOCKS * arch->drain_passes;
    in->memory_blocked = PASS_CLOCKS;
    if (arch->blocks_memory && (doubled || in->sparse))
        in->memory_blocked *= doubled && in->sparse && in->size == 32 ? 3 : 2;
}

/* `pair` counts the units on from that of `format`. */
static void add_instruction(struct mfmasim_isa *isa, const struct instruction_row *row, int format,
                            int pair)
{
    const struct architecture *arch = isa->arch;
    struct instruction *in = &isa->instruction[isa->instructions++];
    const bool f64 = strcmp(row->format, "f64") == 0, f32 = strcmp(row->format, "f32") == 0;

    *in = (struct instruction){.mnemonic = row->mnemonic,
                               .opcode = row->opcode,
                               .size = row->size,
                               .k = row->k,
                               .blocks = row->blocks,
                               .unit = &isa->unit[format + pair],
                               .saturating = &isa->saturating[format + pair],
                               .format = format,
                               .a_code = pair % NARROW_PAIRS / NARROW_FORMATS,
                               .b_code = pair % NARROW_FORMATS,
                               .scaled = pair >= NARROW_PAIRS};
    in->matrix_class = f64 ? CLASS_DGEMM : f32 ? arch->f32_class : CLASS_XDL;
    in->sparse = strstr(row->mnemonic, "smfmac") != NULL;
    in->products = in->sparse ? in->k / 2 : in->k;

    /* Sixteen indices fill a lane's register, and leave no other set to choose. */
    in->has_cbsz = in->sparse ? in->products * in->size < 16 * LANES : !f64 && in->blocks > 1;
    in->has_blgp = !f64 && (arch->blgp_always || f32 || in->blocks > 1);
    in->has_neg = f64 && arch->negates_f64;
    in->picks_formats = strcmp(row->format, narrow_format) == 0;
    in->regs_a = registers_for(in->blocks * in->size * in->products, &in->unit->a);
    in->regs_b = registers_for(in->blocks * in->size * in->k, &in->unit->b);
    in->regs_c = registers_for(in->blocks * in->size * in->size, &in->unit->out);
    derive_timing(arch, in);
}

static void add_row(struct mfmasim_isa *isa, const struct instruction_row *row)
{
    const char *name = row->format, *found = "";
    int format = 0;

    /* CDNA4's fp8 and bf8 rows name no format of its own, and so come to the last, f8f6f4. */
    for (int i = 0; i < MAX_FORMATS && isa->arch->formats[i] && strcmp(name, found) != 0; i++) {
        found = isa->arch->formats[i];
        format = i;
    }
    if (strcmp(name, narrow_format) == 0) {
        for (int pair = 0; pair < NARROW_PAIRS; pair++)
            add_instruction(isa, row, format,
                            pair + (strstr(row->mnemonic, "scale") ? NARROW_PAIRS : 0));
    } else if (strcmp(found, narrow_format) == 0) {
        add_instruction(isa, row, format,
                        (name[0] == 'b') * NARROW_FORMATS + (strstr(name, "_bf8") != NULL));
    } else {
        add_instruction(isa, row, format, 0);
    }
}

bool isa_init(struct mfmasim_isa *isa, const char *name, struct message *error)
{
    const struct architecture *arch = isa->arch = architecture_find(name, error);

    if (!arch)
        return false;
    isa->instructions = isa->formats = isa->units = 0;
    while (isa->formats < MAX_FORMATS && arch->formats[isa->formats])
        add_format(isa, arch->formats[isa->formats]);
    for (int i = 0; i < INSTRUCTION_ROWS; i++) {
        if (instruction_rows[i].architectures & arch->member)
            add_row(isa, &instruction_rows[i]);
    }
    return true;
}

const struct instruction *isa_by_opcode(const struct mfmasim_isa *isa, int opcode)
{
    for (int i = 0; i < isa->instructions; i++) {
        if (isa->instruction[i].opcode == opcode)
            return &isa->instruction[i];
    }
    return NULL;
}

/* CDNA3 writes 32x32x4_2b_bf16 for what CDNA2 writes 32x32x4bf16_1k, and LLVM lets CDNA3 leave
 * out that "_1k". The older forms without it take two products a block. */
static bool is_spelling(const struct instruction *in, const char *typed)
{
    const char *eight =
        strstr(in->mnemonic, "fp8_") ? strstr(in->mnemonic, "fp8_") : strstr(in->mnemonic, "bf8_");
    const char *format = eight ? eight : strchr(in->unit->name, '.') + 1;
    const char *type = strcmp(format, "bf16_1k") == 0 ? "bf16" : format;
    char stem[MNEMONIC_SIZE], blocks[16] = "", spelling[2 * MNEMONIC_SIZE];

    snprintf(stem, sizeof stem, "v_%s_%s_%dx%dx%d", in->sparse ? "smfmac" : "mfma",
             in->unit->out.name, in->size, in->size, in->k);
    if (in->picks_formats || strncmp(typed, stem, strlen(stem)) != 0)
        return false;
    typed += strlen(stem);
    if (in->blocks > 1)
        snprintf(blocks, sizeof blocks, "_%db", in->blocks);
    snprintf(spelling, sizeof spelling, "%s_%s", blocks, type);
    return strcmp(typed, spelling) == 0 || strcmp(typed, format) == 0 ||
           (strcmp(format, "bf16") == 0 && in->unit->block > 2 && strcmp(typed, "bf16_1k") == 0);
}

const struct instruction *isa_by_mnemonic(const struct mfmasim_isa *isa, const char *mnemonic,
                                          struct message *error)
{
    struct suggestion nearest = {.typed = mnemonic};
    char lower[MNEMONIC_SIZE];

    copy_lower(lower, sizeof lower, mnemonic);
    for (int i = 0; i < isa->instructions; i++) {
        if (strcmp(lower, isa->instruction[i].mnemonic) == 0)
            return &isa->instruction[i];
    }
    for (int i = 0; i < isa->instructions; i++) {
        if (is_spelling(&isa->instruction[i], lower))
            return &isa->instruction[i];
        suggest(&nearest, isa->instruction[i].mnemonic);
    }
    fail(error, "%s has no matrix instruction '%.60s'%s", isa->arch->name, mnemonic, nearest.text);
    return NULL;
}
