#include "tables/builtin.h"

#include <ctype.h>
#include <string.h>

enum { SCALED_REGISTERS = 8 };

/* A mnemonic without what CDNA3 spells differently: "_", the blocks as in "_4b", and "_1k". */
static struct phrase plain(const char *mnemonic)
{
    struct phrase text = {""};

    for (const char *part = mnemonic; *part; part += *part == '_') {
        const int length = (int)strcspn(part, "_");

        if (!isdigit((unsigned char)*part) || !strchr("bk", part[length - 1]))
            append_text(text.text, sizeof text.text, "%.*s", length, part);
        part += length;
    }
    return text;
}

struct phrase builtin_name(const struct instruction *in)
{
    const struct phrase own = plain(in->mnemonic);
    const struct instruction_row *row = instruction_rows;

    if (in->picks_formats)
        return phrase_of("mfma_scale%s", strstr(in->mnemonic, "_f32_"));
    while (row->blocks != in->blocks || row->k != in->k ||
           strcmp(plain(row->mnemonic).text, own.text) != 0)
        row++;
    return phrase_of("%s", row->mnemonic + strlen("v_"));
}

struct builtin_type builtin_factor(const struct instruction *in, bool is_b)
{
    const struct format *format = &in->unit->a;
    const int registers = is_b ? in->regs_b : in->regs_a;

    if (in->picks_formats)
        return (struct builtin_type){"int", SCALED_REGISTERS};
    switch (format_width(format)) {
    case 64:
        return (struct builtin_type){"double", 1};
    case 32:
        return (struct builtin_type){"float", registers};
    case 16:
        if (format_same(format, &f16_format))
            return (struct builtin_type){"_Float16", 2 * registers};
        return (struct builtin_type){in->regs_a == 4 ? "__bf16" : "short", 2 * registers};
    default:
        return registers == 2 && !in->sparse ? (struct builtin_type){"long", 1}
                                             : (struct builtin_type){"int", registers};
    }
}

struct builtin_type builtin_result(const struct instruction *in)
{
    const struct format *out = &in->unit->out;

    if (format_width(out) == 64)
        return (struct builtin_type){"double", in->regs_c / 2};
    return (struct builtin_type){out->kind == FORMAT_INTEGER ? "int" : "float", in->regs_c};
}
