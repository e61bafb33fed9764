/* Run by the build: writes a header that declares a builtin for each matrix instruction. */
#include <stdio.h>
#include <string.h>

#include "tables/builtin.h"

static struct phrase operand_type(struct builtin_type type)
{
    const bool is_16_bit = strstr(type.element, "16") || strcmp(type.element, "short") == 0;

    return type.count == 1 ? phrase_of("%s", type.element)
                           : phrase_of("mfmasim::registers<%d>", type.count / (is_16_bit ? 2 : 1));
}

static void declare(FILE *file, const struct instruction *in)
{
    const struct phrase name = builtin_name(in);
    const struct builtin_type result = builtin_result(in);
    const char *dense = in->picks_formats ? "scaled" : "dense";
    const struct phrase sum =
        result.count == 1 ? phrase_of("%s", result.element)
                          : phrase_of("mfmasim::vector<%s, %d>", result.element, result.count);

    fprintf(file, "constexpr mfmasim::%s_builtin<%s, %s, %s>\n", in->sparse ? "sparse" : dense,
            operand_type(builtin_factor(in, false)).text,
            operand_type(builtin_factor(in, true)).text, sum.text);
    fprintf(file, "    __builtin_amdgcn_%s{\"%s\"};\n", name.text, name.text);
}

int main(int argc, char **argv)
{
    static struct mfmasim_isa isa;
    static char declared[INSTRUCTION_ROWS * sizeof(struct phrase)];
    struct message error;
    FILE *file = argc == 2 ? fopen(argv[1], "w") : NULL;

    if (!file)
        return 2;
    fputs("// Written from mfmasim's table of instructions.\n#pragma once\n\n", file);
    for (size_t i = 0; architecture_at(i); i++) {
        if (!isa_init(&isa, architecture_at(i)->name, &error))
            return 2;
        for (const struct instruction *in = isa.instruction;
             in < isa.instruction + isa.instructions; in++) {
            const struct phrase word = phrase_of(" %s ", builtin_name(in).text);

            if (!strstr(declared, word.text)) {
                append_text(declared, sizeof declared, "%s", word.text);
                declare(file, in);
            }
        }
    }
    return fclose(file) ? 2 : 0;
}
