/* The capture program: a few macros for the unit, the code that reads and writes rows, and a
 * vendor's kernel. */
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/template.h"
#include "explore/export/export.h"
#include "tables/builtin.h"

extern const struct embedded_file embedded_capture[];

enum { AMD_SIZE = 16, WARP = 32, WARPGROUP = 128 };

static const char head[] = "// Fills in rows of {unit} on a GPU, with {mnemonic}.\n"
                           "// Written by `mfmasim export --gpu`; README.md says how to run it.\n"
                           "#include <{?amd}hip/hip{:}cuda{/}_runtime.h>\n\n"
                           "#define GPU(name) {?amd}hip{:}cuda{/}##name\n"
                           "#define UNIT \"{unit}\"\n"
                           "#define BLOCK {block} // products in a block of the unit\n"
                           "#define K {k} // and in an instruction\n"
                           "#define A_BITS {a_bits}\n"
                           "#define B_BITS {b_bits}\n"
                           "#define C_BITS {c_bits}\n"
                           "#define MINUS_ZERO uint64_t({minus_zero})\n"
                           "#define SCALED {scaled}\n"
                           "{*macros}#define {@} {.}\n{/}\n";

static const char readme[] =
    "# Capturing {unit}\n\n"
    "`{file}` reads rows `a... | b... | c | ?`, and writes them back with the result of\n"
    "`{mnemonic}` in place of the `?`. Other lines pass through.\n"
    "It needs nothing of mfmasim's. Build it on the machine that has the GPU:\n\n"
    "    {?amd}hipcc -O2 -std=c++17 --offload-arch={target}"
    "{:}nvcc -O2 -gencode=arch=compute_{target},code=sm_{target}{/} {file} -o capture\n\n"
    "Compare the GPU with the model, and if they differ, ask what the GPU does:\n\n"
    "    mfmasim check {unit} --command ./capture\n"
    "    mfmasim probe --a {a} --b {b} --out {out} --command ./capture\n\n"
    "If mfmasim is on another machine, carry the rows over and back:\n\n"
    "    mfmasim gen {unit} --features --blank -o blank.vec\n"
    "    ./capture < blank.vec > captured.vec\n"
    "    mfmasim replay --engine c captured.vec\n";

static void set(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, json_string(text));
}

static const char *type_text(struct builtin_type type, struct phrase *text)
{
    *text = phrase_of("Vector<%s, %d>", type.element, type.count);
    return type.count > 1 ? text->text : type.element;
}

/* The dense 16 x 16 form with the longest K, which is the one that kernels use. */
static const struct instruction *amd_instruction(const struct mfmasim_isa *isa,
                                                 const struct mfmasim_unit *unit)
{
    const struct instruction *best = NULL;

    for (const struct instruction *in = isa->instruction; in < isa->instruction + isa->instructions;
         in++) {
        if (strcmp(in->unit->name, unit->name) == 0 && !in->sparse && in->size == AMD_SIZE &&
            in->blocks == 1 && (!best || in->k > best->k))
            best = in;
    }
    return best;
}

static bool describe_amd(const struct mfmasim_unit *unit, const char *chip, json_t *kit,
                         json_t *macros, struct message *error)
{
    struct mfmasim_isa *isa = allocate(1, sizeof *isa);
    const struct instruction *in = isa_init(isa, chip, error) ? amd_instruction(isa, unit) : NULL;
    struct phrase text = {"0, 0, 0"};

    if (in) {
        if (in->picks_formats) /* with scales of a literal 0, clang picks the unscaled form */
            text =
                phrase_of("%d, %d, %s", in->a_code, in->b_code,
                          unit_is_scaled(unit) ? "0, lead.scale_a, 0, lead.scale_b" : "0, 0, 0, 0");
        set(macros, "INSTRUCTION",
            phrase_of("__builtin_amdgcn_%s(a, b, c, %s)", builtin_name(in).text, text.text).text);
        set(macros, "A_TYPE", type_text(builtin_factor(in, false), &text));
        set(macros, "B_TYPE", type_text(builtin_factor(in, true), &text));
        set(macros, "C_TYPE", builtin_result(in).element);
        set(kit, "mnemonic", in->mnemonic);
        set(kit, "target", isa->arch->target);
        json_object_set_new(kit, "k", json_integer(in->k));
    }
    free(isa);
    return in || fail(error, "no instruction of %s has the unit %s", chip, unit->name);
}

/* clang-format off */
static const struct nvidia_chip {
    const char *name, *target;
    int rows;             /* of mma.sync */
    const char *narrow;   /* the instruction of its units of 8 bits or fewer, if not mma.sync */
} nvidia_chips[] = {
    {"volta",       "70",  8},
    {"ampere",      "80",  16},
    {"ada",         "89",  16},
    {"hopper",      "90a", 16, "wgmma"},
    {"hopper_sync", "90",  16},
    {"blackwell",   "100", 16, "tcgen05"},
    {"blackwell_sync", "100", 16},
};
/* clang-format on */

/* In the kernel's asm statement, %0 to %7 are C and D, %8 and %9 are A, %10 and %11 are B, and %12
 * describes B in shared memory. */
static struct phrase mma_operands(int rows, int k_bits, int c_bits)
{
    static const char sums[] = "%0,%1,%2,%3,%4,%5,%6,%7";
    const int length = (rows == 8 ? 8 : 4) * c_bits / 32 * 3 - 1;
    const char *factors = rows == 8       ? "{%8,%9}, {%10,%11}"
                          : k_bits == 128 ? "{%8,%8}, {%10}"
                                          : "{%8,%8,%9,%9}, {%10,%11}";

    return phrase_of("{%.*s}, %s, {%.*s}", length, sums, factors, length, sums);
}

static bool describe_nvidia(const struct mfmasim_unit *unit, const char *name, json_t *kit,
                            json_t *macros, struct message *error)
{
    const struct nvidia_chip *chip = nvidia_chips;
    const char *in = unit->a.name, *out = unit->out.name;
    const int k = unit->promote == UNSET ? unit->block : unit->promote;

    while (strcmp(chip->name, name) != 0)
        chip++;

    const bool wgmma = chip->narrow && format_width(&unit->a) <= 8;

    if (wgmma && strcmp(chip->narrow, "wgmma") != 0)
        return fail(error,
                    "%s is the unit of %s, for which --gpu cannot write a program; it can "
                    "for %s_sync.e4m3 and %s_sync.e5m2",
                    unit->name, chip->narrow, name, name);

    const struct phrase mnemonic =
        wgmma ? phrase_of("wgmma.mma_async.sync.aligned.m64n8k%d.%s.%s.%s", k, out, in, in)
              : phrase_of("mma.sync.aligned.m%dn8k%d.row.col.%s.%s.%s.%s", chip->rows, k, out, in,
                          in, out);
    const struct phrase operands =
        wgmma ? phrase_of("%s", "{%0,%1,%2,%3}, {%8,%8,%9,%9}, %12, 1, 1, 1")
              : mma_operands(chip->rows, k * format_width(&unit->a), format_width(&unit->out));

    json_object_set_new(
        macros, "INSTRUCTION",
        json_sprintf(wgmma ? "\"wgmma.fence.sync.aligned;\" \\\n    \"%s %s;\" \\\n    "
                             "\"wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;\""
                           : "\"%s %s;\"",
                     mnemonic.text, operands.text));
    json_object_set_new(macros, "THREADS", json_integer(wgmma ? WARPGROUP : WARP));
    set(kit, "mnemonic", mnemonic.text);
    set(kit, "target", chip->target);
    json_object_set_new(kit, "k", json_integer(k));
    return true;
}

static const char *part(const char *name)
{
    const struct embedded_file *file = embedded_capture;

    while (strcmp(file->name, name) != 0)
        file++;
    return file->text;
}

bool export_gpu(struct bundle *bundle, const struct mfmasim_unit *unit, struct message *error)
{
    if (!unit_is_preset(unit) || unit->preset->vendor == VENDOR_IEEE)
        return fail(error,
                    "no GPU has %s; --gpu takes a preset of AMD's or NVIDIA's, and its "
                    "program can be checked against any unit of the same formats",
                    unit->name);

    const bool amd = unit->preset->vendor == VENDOR_AMD;
    const bool has_minus_zero = unit->a.kind != FORMAT_FNUZ && unit->a.kind != FORMAT_INTEGER;
    const struct phrase chip = phrase_of("%.*s", (int)strcspn(unit->name, "."), unit->name);
    const char *file = amd ? "capture.cpp" : "capture.cu";
    json_t *macros = json_object();
    json_t *kit =
        json_pack("{ss ss sb si si si si ss ss ss so sb so}", "unit", unit->name, "file", file,
                  "amd", amd, "block", unit->block, "a_bits", format_width(&unit->a), "b_bits",
                  format_width(&unit->b), "c_bits", format_width(&unit->out), "a", unit->a.name,
                  "b", unit->b.name, "out", unit->out.name, "minus_zero",
                  json_sprintf("%#llx", has_minus_zero ? (unsigned long long)unit->a.sign_bit : 0),
                  "scaled", unit_is_scaled(unit), "macros", macros);
    const bool ok = (amd ? describe_amd : describe_nvidia)(unit, chip.text, kit, macros, error);
    struct text_stream text;

    if (ok) {
        template_write(text_begin(&text), head, kit);
        fprintf(text.file, "%s\n%s", part("rows.inc"), part(amd ? "amd.inc" : "nvidia.inc"));
        bundle_add_stream(bundle, file, &text);
        template_write(text_begin(&text), readme, kit);
        bundle_add_stream(bundle, "README.md", &text);
    }
    json_decref(kit);
    return ok;
}
