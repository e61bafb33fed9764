#include "tables/isa.h"

#include <stdio.h>
#include <string.h>

const char *const matrix_class_names[MATRIX_CLASSES] = {"xdl", "sgemm", "dgemm"};

static void add_format(struct mfmasim_isa *isa, const char *format)
{
    const int index = isa->formats++;
    char name[UNIT_NAME_SIZE];
    struct message unused;

    snprintf(name, sizeof name, "%s.%s", isa->arch->name, format);
    unit_parse(name, &isa->unit[index], &unused);
    isa->saturating[index] = isa->unit[index];
    isa->saturating[index].saturate =
        isa->arch->has_fp16_ovfl && format_width(&isa->unit[index].out) == 32;
}

static int registers_for(int elements, const struct format *format)
{
    return elements * format_width(format) / (32 * LANES);
}

static void derive_timing(const struct architecture *arch, struct instruction *in)
{
    const int slots = in->size * in->size * in->blocks / DOT_UNITS;
    const bool is_xdl = in->matrix_class == CLASS_XDL;

    /* A step cannot come round in less than a pass, so the two slots of f64 4x4x4 leave gaps. */
    in->steps = (in->products + in->unit->block - 1) / in->unit->block;
    in->cycles = in->steps * (slots < PASS_CLOCKS ? PASS_CLOCKS : slots);
    in->vector_blocked =
        is_xdl ? PASS_CLOCKS * (in->sparse ? 2 : arch->blocked_passes) : in->cycles;
}

static void add_instruction(struct mfmasim_isa *isa, const struct instruction_row *row, int format)
{
    const struct architecture *arch = isa->arch;
    struct instruction *in = &isa->instruction[isa->instructions++];
    const bool f64 = strcmp(row->format, "f64") == 0, f32 = strcmp(row->format, "f32") == 0;

    *in = (struct instruction){.mnemonic = row->mnemonic,
                               .opcode = row->opcode,
                               .size = row->size,
                               .k = row->k,
                               .blocks = row->blocks,
                               .unit = &isa->unit[format],
                               .format = format};
    in->matrix_class = f64 ? CLASS_DGEMM : f32 ? arch->f32_class : CLASS_XDL;
    in->sparse = strstr(row->mnemonic, "smfmac") != NULL;
    in->has_cbsz = in->sparse || (!f64 && in->blocks > 1);
    in->has_blgp = !f64 && (arch->blgp_always || f32 || in->blocks > 1);
    in->has_neg = f64 && arch->negates_f64;
    in->products = in->sparse ? in->k / 2 : in->k;
    in->regs_a = registers_for(in->blocks * in->size * in->products, &in->unit->a);
    in->regs_b = registers_for(in->blocks * in->size * in->k, &in->unit->b);
    in->regs_c = registers_for(in->blocks * in->size * in->size, &in->unit->out);
    derive_timing(arch, in);
}

bool isa_init(struct mfmasim_isa *isa, const char *name, struct message *error)
{
    const struct architecture *arch = isa->arch = architecture_find(name, error);

    if (!arch)
        return false;
    isa->instructions = isa->formats = 0;
    while (isa->formats < MAX_FORMATS && arch->formats[isa->formats])
        add_format(isa, arch->formats[isa->formats]);
    for (int i = 0; i < INSTRUCTION_ROWS; i++) {
        const struct instruction_row *row = &instruction_rows[i];

        for (int format = 0; format < isa->formats; format++) {
            if ((row->architectures & arch->member) && !strcmp(row->format, arch->formats[format]))
                add_instruction(isa, row, format);
        }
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
    const char *format = strchr(in->unit->name, '.') + 1;
    const char *type = strcmp(format, "bf16_1k") == 0 ? "bf16" : format;
    char stem[MNEMONIC_SIZE], blocks[16] = "", spelling[2 * MNEMONIC_SIZE];

    snprintf(stem, sizeof stem, "v_%s_%s_%dx%dx%d", in->sparse ? "smfmac" : "mfma",
             in->unit->out.name, in->size, in->size, in->k);
    if (strncmp(typed, stem, strlen(stem)) != 0)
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
