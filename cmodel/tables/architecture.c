#include "tables/architecture.h"

#include "tables/names.h"

static const struct architecture architectures[] = {
    {
        .name = "cdna1",
        .target = "gfx908",
        .member = CDNA1,
        .number = 1,
        .formats = {"f32", "f16", "bf16", "i8"},
        .word_bits = 64,
        .alignment = 1,
        .blgp_always = true,
        .operand_ports = 2,
        .f32_class = CLASS_XDL,
        .blocked_passes = 2,
        .acc_write_clock = 12,
        .short_waits = true,
    },
    {
        .name = "cdna2",
        .target = "gfx90a",
        .member = CDNA2,
        .number = 2,
        .formats = {"f64", "f32", "f16", "bf16", "bf16_1k", "i8"},
        .word_bits = 64,
        .alignment = 2,
        .one_file = true,
        .blgp_always = true,
        .operand_ports = 2,
        .f32_class = CLASS_XDL,
        .blocked_passes = 1,
        .acc_write_clock = 4,
    },
    {
        .name = "cdna3",
        .target = "gfx942",
        .member = CDNA3,
        .number = 3,
        .formats = {"f64", "f32", "xf32", "f16", "bf16", "i8", "fp8_fp8", "fp8_bf8", "bf8_fp8",
                    "bf8_bf8"},
        .word_bits = 64,
        .alignment = 2,
        .one_file = true,
        .negates_f64 = true,
        .has_fp16_ovfl = true,
        .operand_ports = 2,
        .f32_class = CLASS_SGEMM,
        .blocked_passes = 1,
        .acc_write_clock = 4,
    },
    {
        .name = "cdna4",
        .target = "gfx950",
        .member = CDNA4,
        .number = 4,
        .formats = {"f64", "f32", "f16", "bf16", "i8", "f8f6f4"},
        .word_bits = 128,
        .alignment = 2,
        .one_file = true,
        .negates_f64 = true,
        .has_fp16_ovfl = true,
        .operand_ports = 4,
        .f32_class = CLASS_SGEMM,
        .blocked_passes = 1,
        .acc_write_clock = 4,
        .f64_slowdown = 1,
        .drain_passes = 2,
        .blocks_memory = true,
    },
};

enum { ARCHITECTURES = sizeof architectures / sizeof *architectures };

const struct architecture *architecture_at(size_t index)
{
    return index < ARCHITECTURES ? &architectures[index] : NULL;
}

const struct architecture *architecture_find(const char *name, struct message *error)
{
    struct suggestion nearest = {.typed = name};
    const char *names[ARCHITECTURES];
    char lower[48];
    int index;

    for (int i = 0; i < ARCHITECTURES; i++)
        names[i] = architectures[i].name;
    if (choose("the architecture", architecture_of(copy_lower(lower, sizeof lower, name)), names,
               ARCHITECTURES, &index, error))
        return &architectures[index];
    suggest_device(&nearest, "cdna", "");
    if (nearest.text[0])
        fail(error, "unknown device '%.40s'%s", name, nearest.text);
    return NULL;
}
